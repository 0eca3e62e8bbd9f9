package io.heddle.internal.future;

import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** Queues an executed task as it is, and a submitted one in a future. */
public final class DropInTaskFactory implements TaskFactory {
    private final FutureOwner pool;
    private final boolean queueCompares;

    public DropInTaskFactory(FutureOwner pool, boolean queueCompares) {
        this.pool = pool;
        this.queueCompares = queueCompares;
    }

    @Override
    public Runnable entryFor(Runnable task) {
        return task;
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return newFuture(Executors.callable(Arguments.notNull(task, "task"), result), task);
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return newFuture(Arguments.notNull(task, "task"), task);
    }

    private <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task, Object original) {
        return queueCompares && original instanceof Comparable
                ? new ComparableFutures.Plain<>(pool, task, original)
                : new TaskFuture<>(pool, task, original);
    }
}
