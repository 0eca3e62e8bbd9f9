package io.heddle.internal.engine;

import io.heddle.internal.task.PoolTask;

/**
 * The shutdown of a builder's pool, which leaves no caller waiting forever. It cancels the futures that it hands back,
 * and a task that awaits its own pool's termination waits only for the other workers.
 */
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
