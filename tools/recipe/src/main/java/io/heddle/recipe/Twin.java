package io.heddle.recipe;

import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openrewrite.java.tree.J;
import org.openrewrite.java.tree.JavaType;

/** A pool class, and Heddle's subclass that takes its place. */
enum Twin {
    POOL("java.util.concurrent.ThreadPoolExecutor", "io.heddle.HeddleExecutor"),
    SCHEDULER("java.util.concurrent.ScheduledThreadPoolExecutor", "io.heddle.HeddleScheduledExecutor"),
    TASK_EXECUTOR(
            "org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor", "io.heddle.spring.HeddleTaskExecutor"),
    TASK_SCHEDULER(
            "org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler",
            "io.heddle.spring.HeddleTaskScheduler");

    private static final Set<String> ADDED_METHODS = Set.of(
            "awaitIdle",
            "builder",
            "diagnose",
            "lane",
            "resize",
            "setTiming",
            "shutdownAndDrain",
            "shutdownGracefully",
            "stats");

    /** Heddle's classes narrow what these return, or keep their pool in them. */
    private static final Set<String> SPRINGS_SEAMS =
            Set.of("createExecutor", "getScheduledThreadPoolExecutor", "getThreadPoolExecutor", "initializeExecutor");

    final String original;
    final String replacement;

    Twin(String original, String replacement) {
        this.original = original;
        this.replacement = replacement;
    }

    /** Returns null for any other class, subclasses included. */
    static @Nullable Twin of(@Nullable JavaType type) {
        return Stream.of(values())
                .filter(twin -> Trees.nameOf(type).equals(twin.original))
                .findFirst()
                .orElse(null);
    }

    /** Returns the twin of what one of Boot's builders builds. */
    static @Nullable Twin builtBy(J.MethodInvocation call) {
        JavaType.Method method = call.getMethodType();
        boolean isBuild = method != null
                && method.getName().equals("build")
                && Trees.nameOf(method.getDeclaringType()).startsWith("org.springframework.boot.task.");
        return method != null && isBuild ? of(method.getReturnType()) : null;
    }

    boolean isSprings() {
        return original.startsWith("org.springframework.");
    }

    /** Returns the names that a subclass must not give its methods. */
    Set<String> reservedMethods() {
        return isSprings() ? SPRINGS_SEAMS : ADDED_METHODS;
    }
}
