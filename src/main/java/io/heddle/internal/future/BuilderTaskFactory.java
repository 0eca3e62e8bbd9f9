package io.heddle.internal.future;

import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Arguments;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes tracked futures, and applies the pool's {@code taskDecorator} once to each task: inside the future if the task
 * has one of the pool's, and otherwise in a {@link WrappedTask}.
 */
@SuppressWarnings("ThreadLocalUsage") // A thread may be inside calls to several pools.
public final class BuilderTaskFactory implements TaskFactory {
    private final FutureOwner pool;
    private final boolean queueCompares;
    private final @Nullable UnaryOperator<Runnable> decorator;

    /**
     * The future that this thread made last. {@code ExecutorCompletionService} asks for a future and at once executes a
     * wrapper that hides it, so this is how the pool finds the future inside.
     */
    private final ThreadLocal<@Nullable Runnable> latestFuture = new ThreadLocal<>();

    /** The entry whose task a rejection handler has been given, and may submit again. */
    private final ThreadLocal<@Nullable Runnable> beingRejected = new ThreadLocal<>();

    public BuilderTaskFactory(FutureOwner pool, boolean queueCompares, @Nullable UnaryOperator<Runnable> decorator) {
        this.pool = pool;
        this.queueCompares = queueCompares;
        this.decorator = decorator;
    }

    @Override
    public Runnable entryFor(Runnable task) {
        if (task instanceof TaskFuture<?> future && future.belongsTo(pool.state())) {
            latestFuture.set(null);
            return task;
        }
        boolean isWrapper = ForeignTasks.isCompletionServiceWrapper(task);
        if (!isWrapper && decorator == null) {
            return task;
        }
        Runnable rejected = beingRejected.get();
        if (rejected != null && WrappedTask.unwrap(rejected) == task) {
            return rejected;
        }
        Runnable inner = isWrapper ? latestFuture.get() : null;
        latestFuture.set(null);
        return new WrappedTask(task, inner == null ? decorate(task) : task, inner);
    }

    /** A rejection handler may submit the task again. This remembers the entry, so that it is not decorated twice. */
    @Override
    public void whileRejecting(Runnable entry, Runnable handling) {
        Runnable outer = beingRejected.get();
        beingRejected.set(entry);
        try {
            handling.run();
        } finally {
            beingRejected.set(outer);
        }
    }

    @Override
    public void forgetLatestFuture() {
        latestFuture.remove();
    }

    @Override
    public boolean decorates() {
        return decorator != null;
    }

    @Override
    public Runnable decorate(Runnable task) {
        return decorator != null && task instanceof Future
                ? DecoratedFuture.of(task, this::applyDecorator)
                : applyDecorator(task);
    }

    private Runnable applyDecorator(Runnable task) {
        return decorator == null ? task : Arguments.notNull(decorator.apply(task), "the result of taskDecorator");
    }

    @Override
    public <V extends @Nullable Object> Callable<V> decorate(Callable<V> task) {
        return decorator == null ? task : DecoratedCall.of(task, this::decorate);
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return newFuture(Executors.callable(decorate(Arguments.notNull(task, "task")), result), task);
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return newFuture(decorate(Arguments.notNull(task, "task")), task);
    }

    private <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task, Object original) {
        RunnableFuture<V> future = queueCompares && original instanceof Comparable
                ? new ComparableFutures.Tracked<>(pool, task, original)
                : new TrackedTaskFuture<>(pool, task, original);
        latestFuture.set(future);
        return future;
    }
}
