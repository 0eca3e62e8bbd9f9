package io.heddle.internal.task;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Tells which futures a drop-in pool may ask for their outcome. The JDK's pool calls only {@code run} on a task, so a
 * user's own {@code get} or {@code isDone} must not be called either: it might block, or have an effect.
 */
final class PlainFutures extends ClassValue<Boolean> {
    private static final PlainFutures CLASSES = new PlainFutures();

    private PlainFutures() {}

    static boolean runsOnlyJdkCode(Future<?> future) {
        return future instanceof FutureTask && CLASSES.get(future.getClass());
    }

    @Override
    protected Boolean computeValue(Class<?> type) {
        return inherits(type, "isDone")
                && inherits(type, "isCancelled")
                && inherits(type, "get", long.class, TimeUnit.class);
    }

    private static boolean inherits(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() == FutureTask.class;
        } catch (NoSuchMethodException unknown) {
            // A native image knows the methods only of the classes that are registered with it.
            return false;
        }
    }
}
