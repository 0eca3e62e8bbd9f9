package io.heddle;

import java.util.concurrent.Executors;

/**
 * The timer of a task that was given to {@code execute}. Nobody holds this future, so it passes its fate on: a failure
 * to the thread's handler, and a cancellation to the task, which may be a future that somebody does hold.
 */
final class ExecutedTimer extends Timer<Void> {
    private final Runnable executed;

    /** The task is what runs. A subclass of the pool may have wrapped the executed one in it. */
    ExecutedTimer(Scheduler scheduler, Runnable task, Runnable executed, long deadline) {
        super(scheduler, Executors.<Void>callable(task, null), deadline);
        this.executed = executed;
    }

    @Override
    protected void setException(Throwable failure) {
        failLoudly(failure);
    }

    @Override
    protected void done() {
        if (isCancelled()) {
            Tasks.abandon(executed);
        }
    }
}
