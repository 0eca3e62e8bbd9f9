package io.heddle.recipe;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openrewrite.Cursor;
import org.openrewrite.java.marker.JavaSourceSet;
import org.openrewrite.java.marker.JavaVersion;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.TypeUtils;

/** Finds the reason, if there is one, to leave a pool of one file alone. */
final class Obstacles {
    private static final int LEAST_JAVA = 17;
    private static final String CLASS_SINCE_SPRING_6_2 = "org.springframework.context.annotation.Fallback";

    private static final Map<String, String> QUEUES_OF_FACTORIES =
            Map.of("newFixedThreadPool", QueueCasts.LINKED, "newCachedThreadPool", QueueCasts.SYNCHRONOUS);

    private static final Set<String> FACTORIES_THAT_HIDE_THEIR_QUEUE =
            Set.of("newSingleThreadExecutor", "newScheduledThreadPool", "newSingleThreadScheduledExecutor");

    private final J.CompilationUnit file;
    private final QueueCasts casts;
    private final Variables variables;
    private final @Nullable String obstacleToWriting;

    Obstacles(J.CompilationUnit file, QueueCasts casts, Variables variables) {
        this.file = file;
        this.casts = casts;
        this.variables = variables;
        obstacleToWriting = Texts.obstacleToWriting(file);
    }

    @Nullable
    String toFactory(String method, Cursor call) {
        String queue = QUEUES_OF_FACTORIES.get(method);
        if (queue == null && !FACTORIES_THAT_HIDE_THEIR_QUEUE.contains(method)) {
            return "it has no twin in Heddle";
        }
        String obstacle = toAnyPool();
        return obstacle != null || queue == null ? obstacle : toReplacing(queue, call);
    }

    @Nullable
    String toClass(Twin twin, Cursor use) {
        String obstacle = toAnyPool();
        if (obstacle != null || !twin.isSprings()) {
            return obstacle;
        }
        boolean isSpringOld = file.getMarkers().findFirst(JavaSourceSet.class).stream()
                .anyMatch(sources -> sources.getClasspath().stream()
                        .noneMatch(type -> Trees.nameOf(type).equals(CLASS_SINCE_SPRING_6_2)));
        if (isSpringOld) {
            return "Heddle's twin needs Spring Framework 6.2 or later";
        }
        return twin == Twin.TASK_EXECUTOR ? toReplacing(QueueCasts.LINKED, use) : null;
    }

    @Nullable
    String toReplacing(String queueClass, Cursor pool) {
        Path cast = casts.castConcerning(queueClass, file.getSourcePath());
        return cast == null || (showsItselfToNobody(pool.getValue()) && QueueCasts.isConfined(pool, variables))
                ? null
                : cast + " may expect its queue to be a " + Trees.simpleName(queueClass);
    }

    /** A subclass has {@code this}, and a rejection handler is given the pool. */
    private static boolean showsItselfToNobody(Object pool) {
        if (pool instanceof J.NewClass created) {
            return created.getBody() == null
                    && created.getArguments().stream()
                            .filter(argument -> TypeUtils.isAssignableTo(
                                    "java.util.concurrent.RejectedExecutionHandler", argument.getType()))
                            .allMatch(handler -> Trees.nameOf(handler.getType()).startsWith(Twin.POOL.original + "$"));
        }
        return pool instanceof J.MethodInvocation call && Trees.isFactory(call.getMethodType());
    }

    private @Nullable String toAnyPool() {
        int release = file.getMarkers()
                .findFirst(JavaVersion.class)
                .map(JavaVersion::getMajorReleaseVersion)
                .orElse(-1);
        return release > 0 && release < LEAST_JAVA
                ? "its module is built for Java " + release + ", and Heddle needs " + LEAST_JAVA
                : obstacleToWriting;
    }
}
