package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.invoke.LambdaMetafactory;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Turns a method reference such as {@code Executors::newFixedThreadPool} into a lambda, whose call can then be moved like any other. */
final class MethodReferences {
    private static final int TARGET = 1;
    private static final int FLAGS = 3;

    private MethodReferences() {}

    static @Nullable String objectionTo(Site site) {
        if (!(site.instruction() instanceof InvokeDynamicInsnNode reference)
                || !reference.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            return "it is reached through a method handle";
        }
        Handle target = (Handle) reference.bsmArgs[TARGET];
        if (target.getOwner().equals(Jdk.EXECUTORS) && !Factories.hasTwin(target.getName())) {
            return Factories.noTwin(target.getName());
        }
        if (reference.bsmArgs.length > FLAGS
                && ((Integer) reference.bsmArgs[FLAGS] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            return "the method reference is serializable, and a JVM without the agent could not read it";
        }
        // Unlike a method reference, a lambda makes another thread wait until its class is initialized.
        if (site.method().name.equals("<clinit>") && reference.getNext().getOpcode() != PUTSTATIC) {
            return "a static initializer passes the method reference on, and may wait for a thread that calls it";
        }
        return null;
    }

    /** The new method is private, so the class keeps its default {@code serialVersionUID}. */
    static Site turnIntoCall(ClassNode type, Site site) {
        var reference = (InvokeDynamicInsnNode) site.instruction();
        Handle target = (Handle) reference.bsmArgs[TARGET];
        boolean isConstructor = target.getTag() == H_NEWINVOKESPECIAL;
        Type[] parameters = Type.getArgumentTypes(target.getDesc());
        String descriptor = isConstructor
                ? Type.getMethodDescriptor(Type.getObjectType(target.getOwner()), parameters)
                : target.getDesc();
        var lambda = new MethodNode(
                ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
                "lambda$heddle$" + type.methods.size(),
                descriptor,
                null,
                null);

        InsnList code = lambda.instructions;
        if (site.line() >= 0) {
            var start = new LabelNode();
            code.add(start);
            code.add(new LineNumberNode(site.line(), start));
        }
        if (isConstructor) {
            code.add(new TypeInsnNode(NEW, target.getOwner()));
            code.add(new InsnNode(DUP));
        }
        for (Type parameter : parameters) {
            code.add(new VarInsnNode(parameter.getOpcode(ILOAD), lambda.maxLocals));
            lambda.maxLocals += parameter.getSize();
        }
        var call = new MethodInsnNode(
                isConstructor ? INVOKESPECIAL : INVOKESTATIC, target.getOwner(), target.getName(), target.getDesc());
        code.add(call);
        code.add(new InsnNode(ARETURN));
        lambda.maxStack = lambda.maxLocals + 2;

        type.methods.add(lambda);
        reference.bsmArgs = reference.bsmArgs.clone();
        reference.bsmArgs[TARGET] =
                new Handle(H_INVOKESTATIC, type.name, lambda.name, descriptor, (type.access & ACC_INTERFACE) != 0);
        return new Site(lambda, call, site.line(), site.place());
    }
}
