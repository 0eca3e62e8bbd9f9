package io.heddle.internal.diagnosis;

import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the line of the application that is creating a pool. It is no lambda, since a JVM's first takes longer than making a pool. */
final class CreationPlace implements Function<Stream<StackWalker.StackFrame>, String> {
    private static final Set<String> LIBRARY_CLASSES = Set.of(
            CreationPlace.class.getName(),
            "io.heddle.internal.diagnosis.PoolRegistry$Member",
            "io.heddle.agent.ReferencedFactories",
            "io.heddle.HeddleExecutor",
            "io.heddle.HeddleExecutorBuilder",
            "io.heddle.HeddleExecutors",
            "io.heddle.HeddleScheduledExecutor",
            "io.heddle.HeddleScheduledExecutorBuilder");

    /** A walker's cost does not grow with the stack, but its first use takes ten milliseconds. That pays only for many pools. */
    static final int CALLS_WITHOUT_WALKER = 32;

    private static final AtomicLong CALLS = new AtomicLong();

    private final Class<?> poolClass;

    private CreationPlace(Class<?> poolClass) {
        this.poolClass = poolClass;
    }

    /** Call this from the constructor of a pool of this class. The result reads like a line of a stack trace. */
    static String of(Class<?> poolClass) {
        var finder = new CreationPlace(poolClass);
        if (CALLS.incrementAndGet() <= CALLS_WITHOUT_WALKER) {
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                if (isOutside(frame.getClassName()) && !finder.isPoolsConstructor(frame)) {
                    return describe(frame);
                }
            }
        }
        return StackWalker.getInstance().walk(finder);
    }

    @Override
    public String apply(Stream<StackWalker.StackFrame> stack) {
        for (Iterator<StackWalker.StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
            StackWalker.StackFrame frame = frames.next();
            if (isOutside(frame.getClassName()) && !isPoolsConstructor(frame.toStackTraceElement())) {
                return describe(frame.toStackTraceElement());
            }
        }
        return poolClass.getName();
    }

    private static boolean isOutside(String type) {
        return !LIBRARY_CLASSES.contains(type) && !type.startsWith("java.") && !type.startsWith("jdk.");
    }

    private boolean isPoolsConstructor(StackTraceElement frame) {
        for (Class<?> type = poolClass; type != null; type = type.getSuperclass()) {
            if (type.getName().equals(frame.getClassName())) {
                return frame.getMethodName().equals("<init>");
            }
        }
        return false;
    }

    /** Leaves out the module and the class loader, whose names may change from one run to the next. */
    static String describe(StackTraceElement frame) {
        String method = frame.getClassName() + "." + frame.getMethodName();
        return frame.getFileName() == null || frame.getLineNumber() < 0
                ? method
                : method + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
    }
}
