package io.heddle.internal.util;

import java.util.stream.Stream;

/** What can be told about another thread without stopping it for long. */
public final class Threads {
    private Threads() {}

    /** A thread that waits for a socket or a file, or yields in a loop, counts as runnable. Its stack gives it away. */
    public static boolean isBlocked(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE || isInInputOrOutput(thread);
    }

    /** Like {@link #isBlocked}, for a thread that is runnable. */
    public static boolean isInInputOrOutput(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0 && (isInputOrOutput(stack[0]) || isYielding(stack[0]));
    }

    private static boolean isInputOrOutput(StackTraceElement frame) {
        return frame.isNativeMethod()
                && Stream.of("sun.nio.", "java.io.", "java.net.").anyMatch(frame.getClassName()::startsWith);
    }

    private static boolean isYielding(StackTraceElement frame) {
        return frame.getClassName().equals(Thread.class.getName())
                && frame.getMethodName().startsWith("yield");
    }
}
