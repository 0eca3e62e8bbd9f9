package io.heddle.internal.timer;

import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The timer of a task that was given to {@code execute}. Nobody holds this future, so it passes its fate on: a failure
 * to the thread's handler, and a cancellation to the task, which may be a future that somebody does hold.
 */
final class ExecutedTask<V extends @Nullable Object> extends DecorableTask<V> {
    private final Runnable executed;

    /** The task is what runs. A subclass of the pool may have wrapped the executed one in it. */
    ExecutedTask(ScheduledTask.Owner scheduler, Callable<V> task, Runnable executed, long delayNanos) {
        super(scheduler, task, delayNanos);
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
    protected void setException(Throwable failure) {
        super.setException(failure);
        report(failure);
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
