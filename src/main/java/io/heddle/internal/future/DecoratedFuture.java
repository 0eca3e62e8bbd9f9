package io.heddle.internal.future;

import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.Stages;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * Stands between a decorator and a future that the pool did not make, such as the task of a {@code CompletableFuture}.
 * Only running it completes such a future, so it would hang if the decorator threw first, or skipped a stage.
 */
public final class DecoratedFuture implements Runnable {
    private final Runnable future;
    private volatile boolean started;

    private DecoratedFuture(Runnable future) {
        this.future = future;
    }

    /** Calls the decorator now, and returns a task that runs what it gave. */
    public static Runnable of(Runnable future, UnaryOperator<Runnable> decorator) {
        var inner = new DecoratedFuture(future);
        // A decorator may look at a future of the user's own class, so it gets that as it is.
        Runnable decorated = decorator.apply(inner.isStage() ? inner : future);
        return () -> inner.runThrough(decorated);
    }

    private boolean isStage() {
        return future instanceof CompletableFuture.AsynchronousCompletionTask;
    }

    private void runThrough(Runnable decorated) {
        try {
            decorated.run();
        } catch (Throwable failure) {
            settle(failure);
            throw failure;
        }
        if (isStage() && !started) {
            settle(new IllegalStateException("taskDecorator did not run " + future + ", so it has no result"));
        }
    }

    /** A stage can be given the reason. Any other future can only be cancelled. One that has run stays as it is. */
    private void settle(Throwable reason) {
        Stages.fail(future, reason);
        PoolTask.abandonQuietly(future);
    }

    @Override
    public void run() {
        started = true;
        future.run();
    }

    @Override
    public String toString() {
        return future.toString();
    }
}
