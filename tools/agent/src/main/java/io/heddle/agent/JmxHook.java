package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Has the agent's MXBean registered when somebody first asks for the platform's server, be that the application or a console that
 * attaches. To start the server any sooner would take time, and could settle the JVM's logging before the application has chosen it.
 */
final class JmxHook implements ClassFileTransformer {
    private static final String BEAN = "io.heddle.agent.JmxBean";

    private static final String FACTORY = "java/lang/management/ManagementFactory";

    private JmxHook() {}

    static void install(Instrumentation instrumentation) throws UnmodifiableClassException {
        if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
            return;
        }
        Set<String> loaded = new HashSet<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            loaded.add(type.getName());
        }
        // Only an earlier agent can have loaded these. A transformer for such a class makes every other class load more
        // slowly.
        boolean isLoaded = loaded.contains(FACTORY.replace('/', '.'));
        instrumentation.addTransformer(new JmxHook(), isLoaded);
        if (isLoaded) {
            instrumentation.retransformClasses(ManagementFactory.class);
        }
        if (loaded.contains("javax.management.MBeanServerFactory")) {
            ManagementFactory.getPlatformMBeanServer();
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (!FACTORY.equals(name)) {
            return null;
        }
        var file = new ClassReader(bytes);
        var writer = new ClassWriter(file, 0);
        file.accept(
                new ClassVisitor(ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor original = super.visitMethod(access, method, descriptor, signature, exceptions);
                        return method.equals("getPlatformMBeanServer") ? new BeforeReturn(original) : original;
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** Initializes the bean's class by its name, which needs nothing that the JDK's module cannot see. */
    private static final class BeforeReturn extends MethodVisitor {
        BeforeReturn(MethodVisitor original) {
            super(ASM9, original);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == ARETURN) {
                visitLdcInsn(BEAN);
                super.visitInsn(ICONST_1);
                visitMethodInsn(
                        INVOKESTATIC,
                        "java/lang/ClassLoader",
                        "getSystemClassLoader",
                        "()Ljava/lang/ClassLoader;",
                        false);
                visitMethodInsn(
                        INVOKESTATIC,
                        "java/lang/Class",
                        "forName",
                        "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
                        false);
                super.visitInsn(POP);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + 3, maxLocals);
        }
    }
}
