package io.heddle.internal.task;

import java.util.concurrent.Callable;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** Decides what a task becomes on its way into a pool. Every method runs on the submitting thread. */
public interface TaskFactory {
    /** Returns the entry to queue for a task that was given to {@code execute}. */
    Runnable entryFor(Runnable task);

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result);

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task);

    /** Tells whether the pool has a {@code taskDecorator}, so that executed tasks are queued in a wrapper. */
    default boolean decorates() {
        return false;
    }

    /** Tells whether the queue may hold a task inside a {@link WrappedTask}, where {@code remove} has to look for it. */
    default boolean wrapsTasks() {
        return decorates();
    }

    default Runnable decorate(Runnable task) {
        return task;
    }

    default <V extends @Nullable Object> Callable<V> decorate(Callable<V> task) {
        return task;
    }

    /** Runs a rejection handler, which may submit the rejected entry's task again. */
    default void whileRejecting(Runnable entry, Runnable handling) {
        handling.run();
    }

    /** Call this after making futures that may never be executed. */
    default void forgetLatestFuture() {}
}
