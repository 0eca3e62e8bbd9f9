package io.heddle.internal.timer;

import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The timer of a task that was given to {@code execute}. No caller holds this future, so its outcome would go
 * unnoticed. It therefore reports a failure, and passes a cancellation on to the task, which may itself be a future
 * that someone is waiting for.
 */
final class ExecutedTask<V extends @Nullable Object> extends DecorableTask<V> {
    private final Runnable executed;

    /**
     * {@code task} is what runs. {@code executed} is what the caller gave, which a subclass of the pool may have
     * wrapped.
     */
    ExecutedTask(ScheduledTask.Owner scheduler, Callable<V> task, Runnable executed, long delayNanos) {
        super(scheduler, task, executed, delayNanos);
        this.executed = executed;
    }

    @Override
    public Runnable executed() {
        return WrappedTask.unwrap(executed);
    }

    @Override
    public Runnable innermost() {
        return PoolTask.innermostOf(executed);
    }

    @Override
    public Object submitted() {
        return PoolTask.submittedOf(executed);
    }

    @Override
    protected void setException(Throwable failure) {
        super.setException(failure);
        report(failure, submitted());
    }

    @Override
    protected void set(V result) {
        try {
            scheduler.futures().countFailureIn(executed());
        } catch (VirtualMachineError heapIsFull) {
            // The count is lost, but the future has to complete.
        }
        super.set(result);
    }

    @Override
    protected void done() {
        if (isCancelled()) {
            PoolTask.abandon(executed);
        }
    }
}
