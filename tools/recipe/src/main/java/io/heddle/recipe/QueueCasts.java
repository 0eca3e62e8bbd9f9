package io.heddle.recipe;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.java.tree.Expression;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;
import org.openrewrite.java.tree.TypeTree;

/**
 * Knows where the project expects a queue to be of one of the JDK's classes, which a {@code HeddleQueue} is not. A cast whose operand was
 * plainly made in the same file concerns only that file's pools, and any other concerns the whole project's.
 */
final class QueueCasts {
    static final String LINKED = "java.util.concurrent.LinkedBlockingQueue";
    static final String ARRAY = "java.util.concurrent.ArrayBlockingQueue";
    static final String SYNCHRONOUS = "java.util.concurrent.SynchronousQueue";

    private static final Set<String> QUEUES = Set.of(LINKED, ARRAY, SYNCHRONOUS);

    /** A rejection handler is given the pool. */
    private static final Set<String> WAYS_TO_THE_QUEUE =
            Set.of("getQueue", "getThreadPoolExecutor", "setRejectedExecutionHandler");

    private record Scope(String queueClass, @Nullable Path onlyFile) {}

    /** For each scope, a file that has such a cast. */
    private final Map<Scope, Path> casts = new HashMap<>();

    void scan(J.CompilationUnit file) {
        for (Cursor cursor : Trees.find(file, Expression.class)) {
            Object node = cursor.getValue();
            if (node instanceof J.TypeCast cast) {
                note(file, cast.getType(), cast.getExpression());
            } else if (node instanceof J.InstanceOf test && test.getClazz() instanceof TypeTree type) {
                note(file, type.getType(), test.getExpression());
            } else if (node instanceof J.FieldAccess literal
                    && literal.getSimpleName().equals("class")) {
                note(file, literal.getTarget().getType(), null);
            }
        }
        for (Cursor cursor : Trees.find(file, J.VariableDeclarations.class)) {
            if (cursor.getParentTreeCursor().getValue() instanceof J.Case) {
                note(file, cursor.<J.VariableDeclarations>getValue().getType(), null);
            }
        }
    }

    private void note(J.CompilationUnit file, @Nullable JavaType type, @Nullable Expression operand) {
        if (QUEUES.contains(Trees.nameOf(type))) {
            boolean isLocal = operand != null && isMadeInFile(operand, new Variables(file), new HashSet<>());
            casts.putIfAbsent(
                    new Scope(Trees.nameOf(type), isLocal ? file.getSourcePath() : null), file.getSourcePath());
        }
    }

    private static boolean isMadeInFile(Expression expression, Variables variables, Set<String> visited) {
        Expression value = expression.unwrap();
        if (value instanceof J.TypeCast cast) {
            return isMadeInFile(cast.getExpression(), variables, visited);
        }
        if (value instanceof J.MethodInvocation call) {
            Expression pool = call.getSelect();
            return Trees.isFactory(call.getMethodType())
                    || (WAYS_TO_THE_QUEUE.contains(call.getSimpleName())
                            && pool != null
                            && isMadeInFile(pool, variables, visited));
        }
        if (value instanceof J.NewClass created) {
            // A pool of this file may have been given its queue, but then that queue is not replaced.
            return Trees.nameOf(created.getType()).startsWith("java.") || Twin.of(created.getType()) != null;
        }
        String key = Variables.keyOf(value);
        if (key == null || !visited.add(key)) {
            return key != null || value instanceof J.Literal;
        }
        List<Expression> sources = new ArrayList<>();
        for (Cursor write : variables.writes(key)) {
            if (write.getValue() instanceof J.Assignment assignment) {
                sources.add(assignment.getAssignment());
            } else if (write.getValue() instanceof J.VariableDeclarations.NamedVariable variable
                    && variable.getInitializer() != null) {
                sources.add(variable.getInitializer());
            } else if (!(write.getParentTreeCursor().getParentTreeCursor().getValue() instanceof J.Block)) {
                // It is a parameter, or the like.
                return false;
            }
        }
        return !sources.isEmpty() && sources.stream().allMatch(source -> isMadeInFile(source, variables, visited));
    }

    /** Returns a file whose cast may meet this file's queues of that class, or null. */
    @Nullable
    Path castConcerning(String queueClass, Path file) {
        return casts.getOrDefault(new Scope(queueClass, file), casts.get(new Scope(queueClass, null)));
    }

    /** Tells whether a new pool goes into one variable, on which only methods are called that do not lead to the queue. */
    static boolean isConfined(Cursor pool, Variables variables) {
        String key = Variables.targetOf(pool);
        Cursor holder = pool.getParentTreeCursor();
        boolean isPassedOn = holder.getValue() instanceof J.Assignment
                && !(holder.getParentTreeCursor().getValue() instanceof J.Block);
        return key != null
                && !isPassedOn
                && variables.reads(key).stream()
                        .allMatch(read -> read.getParentTreeCursor().getValue() instanceof J.MethodInvocation call
                                && call.getSelect() == read.getValue()
                                && !WAYS_TO_THE_QUEUE.contains(call.getSimpleName()));
    }
}
