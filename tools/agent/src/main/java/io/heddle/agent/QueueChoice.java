package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Decides whether a pool gets a {@code HeddleQueue}, which a program must then never cast to the class that it expects.
 *
 * <p>That is proven if the pool is <em>confined</em>: it stays in local variables and private fields, and all that is done with it is to
 * call the JDK's methods on it, other than those that lead to the queue.
 */
final class QueueChoice {
    /** A rejection handler is given the pool. */
    private static final Set<String> WAYS_TO_THE_QUEUE = Set.of("getQueue", "setRejectedExecutionHandler");

    private static final Set<String> REPLACEABLE_QUEUES =
            Set.of(Jdk.PACKAGE + "LinkedBlockingQueue", Jdk.PACKAGE + "ArrayBlockingQueue");

    private final Options.Queue option;
    private final ClassNode type;
    private final ClassFiles files;
    private final DataFlows flows;

    QueueChoice(Options.Queue option, ClassNode type, ClassFiles files, DataFlows flows) {
        this.option = option;
        this.type = type;
        this.files = files;
        this.flows = flows;
    }

    boolean mayReplaceQueueOfFactory(MethodNode method, MethodInsnNode call) throws AnalyzerException {
        return option == Options.Queue.HEDDLE
                || (option == Options.Queue.SAFE && isConfined(flows.of(type, method), call, new HashSet<>()));
    }

    /** The pool's allocation is null if it is of a subclass. */
    boolean mayReplaceQueueOfConstructor(MethodNode method, MethodInsnNode call, @Nullable TypeInsnNode pool)
            throws AnalyzerException {
        DataFlow flow = flows.of(type, method);
        if (option == Options.Queue.KEEP || !hasQueueToItself(flow, call)) {
            return false;
        }
        return option == Options.Queue.HEDDLE
                || (pool != null && hasHandlerOfTheJdk(flow, call) && isConfined(flow, pool, new HashSet<>()));
    }

    /** Tells whether the queue is a plain one, made empty for this one pool and used for nothing else. */
    private static boolean hasQueueToItself(DataFlow flow, MethodInsnNode call) throws AnalyzerException {
        TypeInsnNode queue = flow.allocationOf(call, 1 + Snippets.QUEUE_PARAMETER);
        if (queue == null || !REPLACEABLE_QUEUES.contains(queue.desc) || !flow.hasNoLoopBetween(queue, call)) {
            return false;
        }
        int otherUses = 0;
        for (DataFlow.Use use : flow.usesOf(queue)) {
            boolean isPlainConstructor = use.instruction() instanceof MethodInsnNode constructor
                    && constructor.name.equals(Jdk.CONSTRUCTOR)
                    && (constructor.desc.equals("()V") || constructor.desc.equals("(I)V"));
            otherUses += isPlainConstructor ? 0 : 1;
        }
        return otherUses == 1;
    }

    private static boolean hasHandlerOfTheJdk(DataFlow flow, MethodInsnNode call) throws AnalyzerException {
        if (!call.desc.contains("RejectedExecutionHandler")) {
            return true;
        }
        TypeInsnNode handler = flow.allocationOf(call, Type.getArgumentCount(call.desc));
        return handler != null && handler.desc.startsWith(Jdk.POOL + "$");
    }

    private boolean isConfined(DataFlow flow, AbstractInsnNode source, Set<FieldNode> visited)
            throws AnalyzerException {
        for (DataFlow.Use use : flow.usesOf(source)) {
            boolean isHarmless = switch (use.instruction().getOpcode()) {
                case IFNULL, IFNONNULL, IF_ACMPEQ, IF_ACMPNE, INSTANCEOF, MONITORENTER, MONITOREXIT -> true;
                case INVOKEVIRTUAL, INVOKEINTERFACE, INVOKESPECIAL, INVOKESTATIC ->
                    isHarmless((MethodInsnNode) use.instruction(), use.operand());
                case PUTFIELD, PUTSTATIC -> staysConfinedIn((FieldInsnNode) use.instruction(), visited);
                default -> false;
            };
            if (!isHarmless) {
                return false;
            }
        }
        return true;
    }

    private static boolean isHarmless(MethodInsnNode call, int operand) {
        if (call.getOpcode() == INVOKESTATIC) {
            return call.owner.equals(Jdk.PACKAGE + "CompletableFuture") && call.name.endsWith("Async");
        }
        return operand == 0 && Jdk.TYPES_OF_POOL.contains(call.owner) && !WAYS_TO_THE_QUEUE.contains(call.name);
    }

    private boolean staysConfinedIn(FieldInsnNode write, Set<FieldNode> visited) throws AnalyzerException {
        FieldNode field = privateFieldOf(write);
        if (field == null || !visited.add(field)) {
            return field != null;
        }
        List<ClassNode> nest = readNest();
        for (ClassNode member : nest) {
            for (MethodNode method : member.methods) {
                for (AbstractInsnNode instruction : method.instructions) {

                    if (mayReflectOn(instruction, field)
                            || (mayRead(instruction, field)
                                    && !isConfined(flows.of(member, method), instruction, visited))) {
                        return false;
                    }
                }
            }
        }
        return !nest.isEmpty();
    }

    /** An annotation tells a framework to reflect on a field. */
    private @Nullable FieldNode privateFieldOf(FieldInsnNode access) {
        for (FieldNode field : type.fields) {
            if (access.owner.equals(type.name) && field.name.equals(access.name) && field.desc.equals(access.desc)) {
                return (field.access & ACC_PRIVATE) != 0
                                && field.visibleAnnotations == null
                                && DataFlow.isTraced(access)
                        ? field
                        : null;
            }
        }
        return null;
    }

    private static boolean mayReflectOn(AbstractInsnNode instruction, FieldNode field) {
        return (instruction instanceof LdcInsnNode constant && field.name.equals(constant.cst))
                || (instruction instanceof MethodInsnNode call && call.name.equals("getDeclaredFields"));
    }

    /** The owner is not compared, since an instruction may name a subclass. */
    private static boolean mayRead(AbstractInsnNode instruction, FieldNode field) {
        return instruction instanceof FieldInsnNode access
                && (access.getOpcode() == GETFIELD || access.getOpcode() == GETSTATIC)
                && access.name.equals(field.name)
                && access.desc.equals(field.desc);
    }

    /** Returns the classes that may use this one's private fields, or none if one cannot be read. */
    private List<ClassNode> readNest() {
        ClassNode host = type.nestHostClass == null ? type : files.read(type.nestHostClass);
        if (host == null || (host.nestMembers != null && !files.areWhatIsLoaded())) {
            return List.of();
        }
        List<ClassNode> nest = new ArrayList<>(List.of(host));
        for (String name : host.nestMembers == null ? List.<String>of() : host.nestMembers) {
            ClassNode member = name.equals(type.name) ? type : files.read(name);
            if (member == null) {
                return List.of();
            }
            nest.add(member);
        }
        return nest;
    }
}
