package io.heddle.internal.task;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A future that one of Heddle's pools has made. It counts its own failure, so nothing else has to ask it. */
public abstract class PoolFuture<V extends @Nullable Object> extends FutureTask<V> implements PoolTask {
    protected PoolFuture(Callable<V> task) {
        super(task);
    }

    /** Tells whether this is an unfinished future of the pool that has this run state. */
    public abstract boolean belongsTo(Object poolState);

    /** Completes the future with a failure that is not the task's own, and so is not counted as a failed task. */
    protected final void failUncounted(Throwable failure) {
        super.setException(failure);
    }
}
