package io.heddle.agent;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Where one method's pools, queues and rejection handlers come from and go to. It follows them through local variables, the stack and
 * casts. To follow all other values too would take time that grows faster than the method.
 */
final class DataFlow {
    /** An instruction takes a value as one of its operands. The receiver of a call is operand 0. */
    record Use(AbstractInsnNode instruction, int operand) {}

    /** Stands for the source of every value that is not traced. */
    private static final AbstractInsnNode OUTSIDE = new InsnNode(NOP);

    private final Map<AbstractInsnNode, List<? extends SourceValue>> operands = new HashMap<>();
    private final Map<AbstractInsnNode, List<Use>> uses = new HashMap<>();
    private final Set<AbstractInsnNode> loopStarts = new HashSet<>();

    DataFlow(ClassNode type, MethodNode method) throws AnalyzerException {
        new Analyzer<>(new Tracer()) {
            @Override
            protected void newControlFlowEdge(int from, int to) {
                if (to <= from) {
                    loopStarts.add(method.instructions.get(to));
                }
            }

            @Override
            protected boolean newControlFlowExceptionEdge(int from, int to) {
                newControlFlowEdge(from, to);
                return true;
            }
        }.analyze(type.name, method);

        for (var entry : operands.entrySet()) {
            for (int operand = 0; operand < entry.getValue().size(); operand++) {
                for (AbstractInsnNode source : entry.getValue().get(operand).insns) {
                    uses.putIfAbsent(source, new ArrayList<>());
                    usesOf(source).add(new Use(entry.getKey(), operand));
                }
            }
        }
    }

    static boolean isTraced(AbstractInsnNode source) {
        if (source instanceof FieldInsnNode field) {
            return Jdk.TYPES_OF_POOL.contains(Type.getType(field.desc).getInternalName());
        }
        if (source instanceof MethodInsnNode call) {
            return call.owner.equals(Jdk.EXECUTORS);
        }
        return source.getOpcode() == NEW && ((TypeInsnNode) source).desc.startsWith(Jdk.PACKAGE);
    }

    /** Returns all that is done with the value which an instruction yields. */
    List<Use> usesOf(AbstractInsnNode source) {
        return uses.getOrDefault(source, List.of());
    }

    /** Returns the {@code new} that made an operand, or null if it may come from anywhere else. */
    @Nullable
    TypeInsnNode allocationOf(MethodInsnNode call, int operand) throws AnalyzerException {
        List<? extends SourceValue> values = operands.get(call);
        if (values == null) {
            throw new AnalyzerException(call, "a pool is created in code that cannot be reached");
        }
        Set<AbstractInsnNode> sources = values.get(operand).insns;
        AbstractInsnNode first = sources.iterator().next();
        return sources.size() == 1 && first.getOpcode() == NEW ? (TypeInsnNode) first : null;
    }

    /** Tells whether the later instruction runs at most once for each time that the earlier has. */
    boolean hasNoLoopBetween(AbstractInsnNode earlier, AbstractInsnNode later) {
        for (AbstractInsnNode next = earlier.getNext();
                next != null && !loopStarts.contains(next);
                next = next.getNext()) {
            if (next == later) {
                return true;
            }
        }
        return false;
    }

    /** The analyzer visits an instruction until nothing changes, so the last visit has all the sources of its operands. */
    private final class Tracer extends SourceInterpreter {
        Tracer() {
            super(ASM9);
        }

        @Override
        public @Nullable SourceValue newValue(@Nullable Type type) {
            SourceValue value = super.newValue(type);
            return value == null ? null : new SourceValue(value.size, OUTSIDE);
        }

        @Override
        public SourceValue newOperation(AbstractInsnNode instruction) {
            return resultOf(instruction, super.newOperation(instruction));
        }

        private SourceValue resultOf(AbstractInsnNode instruction, SourceValue value) {
            return isTraced(instruction) ? value : new SourceValue(value.size, OUTSIDE);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            if (instruction.getOpcode() == CHECKCAST) {
                return value;
            }
            operands.put(instruction, List.of(value));
            return resultOf(instruction, super.unaryOperation(instruction, value));
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
            operands.put(instruction, List.of(first, second));
            return resultOf(instruction, super.binaryOperation(instruction, first, second));
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
            operands.put(instruction, List.of(first, second, third));
            return super.ternaryOperation(instruction, first, second, third);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            operands.put(instruction, values);
            return resultOf(instruction, super.naryOperation(instruction, values));
        }
    }
}
