package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a task becomes on its way in: decorated if the pool has a decorator, and inside the right kind of future. */
final class Intake {
    private final Engine engine;
    private final @Nullable Decoration decoration;

    Intake(Engine engine, @Nullable UnaryOperator<Runnable> decorator) {
        this.engine = engine;
        this.decoration = decorator == null ? null : new Decoration(decorator);
    }

    /** Returns what to queue for a task that was given to the plain pool's {@code execute}. */
    Runnable toQueue(Runnable task) {
        return decoration == null || decoration.isDecoratedInside(task, engine) ? task : decoration.carry(task);
    }

    /** Returns what to run for a task that was given to the scheduler's {@code execute}. */
    Runnable decorateExecuted(Runnable task) {
        return decoration == null || decoration.isDecoratedInside(task, engine) ? task : decoration.decorate(task);
    }

    Runnable decorate(Runnable task) {
        return decoration == null ? task : decoration.decorate(task);
    }

    <V extends @Nullable Object> Callable<V> decorate(Callable<V> task) {
        return decoration == null ? task : decoration.decorate(task);
    }

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return newFuture(Executors.callable(decorate(Arguments.notNull(task, "task")), result), task);
    }

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return newFuture(decorate(Arguments.notNull(task, "task")), task);
    }

    private <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task, Object original) {
        if (decoration != null) {
            decoration.noteNewFuture();
        }
        boolean guarded = engine.options().isFromBuilder();
        if (engine.queue() instanceof PriorityBlockingQueue && original instanceof Comparable<?> key) {
            return guarded
                    ? new ComparableFuture.WithGuards<>(engine, task, key)
                    : new ComparableFuture.Plain<>(engine, task, key);
        }
        return guarded ? new GuardedFuture<>(engine, task) : new TaskFuture<>(engine, task);
    }
}
