package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a task becomes on its way in. A pool from a constructor only wraps it in a future if it is submitted.
 *
 * <p>A builder's decorator is applied here, on the submitting thread and once: inside the future if the task has one of
 * the pool's, and otherwise in a {@link Carrier}.
 */
@SuppressWarnings("ThreadLocalUsage") // A thread may be inside calls to several pools.
final class Intake {
    private final Engine engine;
    private final boolean guards;
    private final @Nullable UnaryOperator<Runnable> decorator;

    /** A completion service asks for a future, and at once executes a wrapper that hides it. */
    private final ThreadLocal<@Nullable Runnable> latestFuture = new ThreadLocal<>();

    /** What a rejection handler has been given the original of, and may submit again. */
    private final ThreadLocal<@Nullable Runnable> beingRejected = new ThreadLocal<>();

    Intake(Engine engine, Options options) {
        this.engine = engine;
        guards = options.isFromBuilder();
        decorator = options.taskDecorator();
    }

    /** Returns what to queue for a task that was given to {@code execute}. */
    Runnable toQueue(Runnable task) {
        if (!guards) {
            return task;
        }
        if (task instanceof TaskFuture<?> future && future.belongsTo(engine)) {
            latestFuture.set(null);
            return task;
        }
        boolean isWrapper = Tasks.isCompletionServiceWrapper(task);
        if (!isWrapper && decorator == null) {
            return task;
        }
        Runnable rejected = beingRejected.get();
        if (rejected != null && Carrier.original(rejected) == task) {
            return rejected;
        }
        Runnable inner = isWrapper ? latestFuture.get() : null;
        latestFuture.set(null);
        return new Carrier(task, inner == null ? decorate(task) : task, inner);
    }

    /** Runs a rejection handler, so that a task that it submits again is not decorated again. */
    void whileRejecting(Runnable queued, Runnable handling) {
        if (!guards) {
            handling.run();
            return;
        }
        Runnable outer = beingRejected.get();
        beingRejected.set(queued);
        try {
            handling.run();
        } finally {
            beingRejected.set(outer);
        }
    }

    /** Call this when a run of {@code newTaskFor} is over, since its last future may not have been executed. */
    void forgetLatestFuture() {
        latestFuture.remove();
    }

    Runnable decorate(Runnable task) {
        return decorator == null ? task : Arguments.notNull(decorator.apply(task), "the result of taskDecorator");
    }

    <V extends @Nullable Object> Callable<V> decorate(Callable<V> task) {
        return decorator == null ? task : DecoratedCall.of(task, this::decorate);
    }

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return newFuture(Executors.callable(decorate(Arguments.notNull(task, "task")), result), task);
    }

    <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return newFuture(decorate(Arguments.notNull(task, "task")), task);
    }

    private <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task, Object original) {
        Comparable<?> key =
                engine.queue() instanceof PriorityBlockingQueue && original instanceof Comparable<?> comparable
                        ? comparable
                        : null;
        if (!guards) {
            return key == null ? new TaskFuture<>(engine, task) : new ComparableFuture.Plain<>(engine, task, key);
        }
        RunnableFuture<V> future =
                key == null ? new GuardedFuture<>(engine, task) : new ComparableFuture.WithGuards<>(engine, task, key);
        latestFuture.set(future);
        return future;
    }
}
