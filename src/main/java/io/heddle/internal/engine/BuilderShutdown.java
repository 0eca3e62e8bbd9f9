package io.heddle.internal.engine;

import io.heddle.internal.task.PoolTask;

/** A shutdown after which nobody hangs: it cancels the futures that it hands back, and no task waits for itself. */
public final class BuilderShutdown extends Shutdown {
    public BuilderShutdown(
            PoolState state,
            Lifecycle lifecycle,
            WorkerSet workers,
            Backlog backlog,
            BlockedSubmitters blockedSubmitters) {
        super(state, lifecycle, workers, backlog, blockedSubmitters);
    }

    @Override
    void beforeHandingBack(Runnable entry) {
        PoolTask.abandonQuietly(entry);
    }

    @Override
    boolean awaitTermination(long nanos) throws InterruptedException {
        if (super.awaitTermination(0)) {
            return true;
        }
        return (nanos > 0 && isCalledByWorker())
                ? (awaitOtherWorkers(nanos) && OtherWorkers.isCalledByClose())
                : super.awaitTermination(nanos);
    }
}
