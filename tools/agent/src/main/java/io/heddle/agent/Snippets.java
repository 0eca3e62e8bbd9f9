package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;

import java.util.ArrayDeque;
import java.util.Deque;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the code that goes in front of one call. It has no branch, and keeps the call's arguments in local variables of its own. */
final class Snippets {
    /** Where the queue is among the parameters of a pool's constructor. */
    static final int QUEUE_PARAMETER = 4;

    private static final int MOST_STACK_ADDED = 10;
    private static final String TIME_UNIT = Jdk.PACKAGE + "TimeUnit";
    private static final String BLOCKING_QUEUE = Jdk.PACKAGE + "BlockingQueue";

    private final Library library;
    private final MethodNode method;
    private final InsnList code = new InsnList();

    Snippets(Library library, MethodNode method) {
        this.library = library;
        this.method = method;
    }

    /** Turns a call of the fixed or the cached factory into one of Heddle's constructor, with the queue that the JDK's pool would have. */
    void spellOutFactory(MethodInsnNode call) {
        boolean isFixed = call.name.equals(Factories.FIXED);
        boolean hasThreadFactory = call.desc.contains("ThreadFactory");
        int threadFactory = hasThreadFactory ? store(ASTORE) : -1;
        int size = isFixed ? store(ISTORE) : -1;

        call.owner = library.twinOf(Jdk.POOL);
        allocate(call.owner);
        code.add(isFixed ? new VarInsnNode(ILOAD, size) : new InsnNode(ICONST_0));
        code.add(isFixed ? new VarInsnNode(ILOAD, size) : new LdcInsnNode(Integer.MAX_VALUE));
        code.add(new LdcInsnNode(isFixed ? 0L : Factories.CACHED_KEEP_ALIVE_SECONDS));
        code.add(new FieldInsnNode(GETSTATIC, TIME_UNIT, "SECONDS", "L" + TIME_UNIT + ";"));
        String queue = Jdk.PACKAGE + (isFixed ? "LinkedBlockingQueue" : "SynchronousQueue");
        allocate(queue);
        code.add(new MethodInsnNode(INVOKESPECIAL, queue, Jdk.CONSTRUCTOR, "()V"));
        if (hasThreadFactory) {
            loadAndForget(threadFactory);
        }
        call.setOpcode(INVOKESPECIAL);
        call.name = Jdk.CONSTRUCTOR;
        call.desc = constructorDescriptor(hasThreadFactory);
        insertBefore(call);
    }

    static String constructorDescriptor(boolean hasThreadFactory) {
        return "(IIJL" + TIME_UNIT + ";L" + BLOCKING_QUEUE + ";"
                + (hasThreadFactory ? "L" + Jdk.PACKAGE + "ThreadFactory;" : "") + ")V";
    }

    /**
     * Exchanges a constructor's empty queue for a {@code HeddleQueue} of the same capacity. The JDK's is still made, since frames between
     * there and here may name its class.
     */
    void replaceQueue(MethodInsnNode call) {
        Deque<Integer> laterArguments = new ArrayDeque<>();
        for (int left = Type.getArgumentCount(call.desc) - 1; left > QUEUE_PARAMETER; left--) {
            laterArguments.push(store(ASTORE));
        }
        code.add(new MethodInsnNode(INVOKEINTERFACE, BLOCKING_QUEUE, "remainingCapacity", "()I"));
        int capacity = store(ISTORE);
        allocate(library.queue());
        code.add(new VarInsnNode(ILOAD, capacity));
        code.add(new MethodInsnNode(INVOKESPECIAL, library.queue(), Jdk.CONSTRUCTOR, "(I)V"));
        for (int variable : laterArguments) {
            loadAndForget(variable);
        }
        insertBefore(call);
    }

    private int store(int opcode) {
        code.add(new VarInsnNode(opcode, method.maxLocals));
        return method.maxLocals++;
    }

    /** A variable would keep its object alive for as long as the method runs. */
    private void loadAndForget(int variable) {
        code.add(new VarInsnNode(ALOAD, variable));
        code.add(new InsnNode(ACONST_NULL));
        code.add(new VarInsnNode(ASTORE, variable));
    }

    private void allocate(String className) {
        code.add(new TypeInsnNode(NEW, className));
        code.add(new InsnNode(DUP));
    }

    private void insertBefore(MethodInsnNode call) {
        method.instructions.insertBefore(call, code);
        method.maxStack += MOST_STACK_ADDED;
    }
}
