package io.heddle;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The timer of a task that was given to {@code execute}. Nobody holds this future, so it passes its fate on: a failure
 * to the thread's handler, and a cancellation to the task, which may be a future that somebody does hold.
 */
final class ExecutedTimer<V extends @Nullable Object> extends DecorableTimer<V> {
    private final Runnable executed;

    /** The task is what runs. A subclass of the pool may have wrapped the executed one in it. */
    ExecutedTimer(Scheduler scheduler, Callable<V> task, Runnable executed, long delayNanos) {
        super(scheduler, task, delayNanos);
        this.executed = executed;
    }

    Runnable executed() {
        return executed;
    }

    @Override
    protected void setException(Throwable failure) {
        super.setException(failure);
        report(failure);
    }

    @Override
    protected void set(V result) {
        try {
            if (Tasks.isFailedForeignFuture(
                    Carrier.original(executed), scheduler.engine().options())) {
                countFailure();
            }
        } catch (VirtualMachineError heapIsFull) {
            // The count is lost, but the future has to complete.
        }
        super.set(result);
    }

    @Override
    protected void done() {
        if (isCancelled()) {
            Tasks.abandon(executed);
        }
    }
}
