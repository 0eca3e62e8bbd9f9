package io.heddle.exhaustion;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A Java agent that calls {@link Shortage#request} at each allocation in Heddle, and in the JDK's classes that it uses. */
public final class AllocationAgent implements ClassFileTransformer {
    private static final String[] JDK_PREFIXES = {
        "java/util/concurrent/",
        "java/time/Duration",
        "java/lang/Thread",
        "java/lang/Throwable",
        "java/lang/ref/",
        "java/lang/AbstractStringBuilder",
        "java/lang/StringBuilder",
        "java/lang/StringLatin1",
        "java/lang/Integer",
        "java/lang/Long",
        "jdk/internal/ref/"
    };

    private final AtomicInteger instructions = new AtomicInteger();

    private AllocationAgent() {}

    public static void premain(String arguments, Instrumentation instrumentation) throws UnmodifiableClassException {
        // Loads the class now. An instrumented class loader could not, since it would call the class to do so.
        Shortage.request(0);
        instrumentation.addTransformer(new AllocationAgent(), true);
        instrumentation.retransformClasses(ArrayList.class);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(type) && covers(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
    }

    private static boolean covers(String name) {
        if (name.startsWith("io/heddle/")) {
            return !name.startsWith("io/heddle/exhaustion/");
        }
        for (String prefix : JDK_PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return name.startsWith("java/util/") && name.lastIndexOf('/') == "java/util".length();
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        try {
            return name != null && covers(name) ? instrument(bytes) : null;
        } catch (Throwable failure) {
            // The JVM would swallow this, and the search would pass for want of allocations.
            failure.printStackTrace();
            Runtime.getRuntime().halt(2);
            return null;
        }
    }

    private byte[] instrument(byte[] bytes) {
        var reader = new ClassReader(bytes);
        var writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return new Requests(super.visitMethod(access, name, descriptor, signature, exceptions));
                    }
                },
                0);
        return writer.toByteArray();
    }

    private final class Requests extends MethodVisitor {
        Requests(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        private void request() {
            super.visitLdcInsn(instructions.incrementAndGet());
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "io/heddle/exhaustion/Shortage", "request", "(I)V", false);
        }

        /** The request comes second, since stack map frames refer to a {@code new} by its position. */
        @Override
        public void visitTypeInsn(int opcode, String type) {
            super.visitTypeInsn(opcode, type);
            if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
                request();
            }
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode == Opcodes.NEWARRAY) {
                request();
            }
            super.visitIntInsn(opcode, operand);
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            request();
            super.visitMultiANewArrayInsn(descriptor, dimensions);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (name.equals("clone") || (owner.equals("java/lang/reflect/Array") && name.equals("newInstance"))) {
                request();
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }

        /** A lambda that captures nothing is made only once. */
        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (!descriptor.startsWith("()")) {
                request();
            }
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + 1, maxLocals);
        }
    }
}
