package io.heddle.agent;

import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;

import java.lang.invoke.LambdaMetafactory;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points a method reference such as {@code Executors::newFixedThreadPool} at Heddle. It does not become a lambda of the referring class,
 * since another thread that called one would have to wait until that class is initialized.
 */
final class MethodReferences {
    private static final int TARGET = 1;
    private static final int FLAGS = 3;
    private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";

    private final Library library;
    private final Options.Queue queue;
    private final ClassLoader loader;

    MethodReferences(Library library, Options.Queue queue, ClassLoader loader) {
        this.library = library;
        this.queue = queue;
        this.loader = loader;
    }

    Outcome rewrite(Site site) {
        if (!(site.instruction() instanceof InvokeDynamicInsnNode reference)
                || !reference.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            return Outcome.leftAlone("it is reached through a method handle");
        }
        Handle target = (Handle) reference.bsmArgs[TARGET];
        boolean isFactory = target.getOwner().equals(Jdk.EXECUTORS);
        if (isFactory && !Factories.hasTwin(target.getName())) {
            return Factories.noTwin(target.getName());
        }
        if (reference.bsmArgs.length > FLAGS
                && ((Integer) reference.bsmArgs[FLAGS] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            return Outcome.leftAlone(
                    "the method reference is serializable, and a JVM without the agent could not read it");
        }
        if (isFactory && Factories.showsQueue(target.getName()) && queue != Options.Queue.HEDDLE) {
            return keepJdksQueue(site.method(), reference, target);
        }
        pointAt(reference, library.twinOf(target.getOwner()), target.getDesc());
        return target.getOwner().equals(Jdk.POOL) ? Outcome.WITH_OWN_QUEUE : Outcome.WITH_HEDDLES_QUEUE;
    }

    private Outcome keepJdksQueue(MethodNode method, InvokeDynamicInsnNode reference, Handle target) {
        if (Library.find(ReferencedFactories.class.getName(), loader) == null) {
            return Outcome.leftAlone("its class loader cannot see the agent");
        }
        if (!reference.desc.startsWith("()")) {
            return Outcome.leftAlone("the method reference captures its arguments");
        }
        var constructor = new Handle(
                H_NEWINVOKESPECIAL,
                library.twinOf(Jdk.POOL),
                Jdk.CONSTRUCTOR,
                Snippets.constructorDescriptor(true),
                false);
        // The stack has room, since the reference takes the place of what it captures.
        method.instructions.insertBefore(reference, new LdcInsnNode(constructor));
        reference.desc = "(" + HANDLE + reference.desc.substring(1);
        pointAt(
                reference,
                Type.getInternalName(ReferencedFactories.class),
                "(" + HANDLE + target.getDesc().substring(1));
        return Outcome.WITH_JDKS_QUEUE;
    }

    private static void pointAt(InvokeDynamicInsnNode reference, String owner, String descriptor) {
        Handle old = (Handle) reference.bsmArgs[TARGET];
        reference.bsmArgs = reference.bsmArgs.clone();
        reference.bsmArgs[TARGET] = new Handle(old.getTag(), owner, old.getName(), descriptor, false);
    }
}
