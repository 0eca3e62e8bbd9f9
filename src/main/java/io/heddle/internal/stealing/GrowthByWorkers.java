package io.heddle.internal.stealing;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.util.Failures;

/**
 * Grows a work-stealing pool on behalf of its submitters. To count the tasks in flight is to read every worker's queue,
 * so a submitter leaves that out if it finds a worker resting once its task is queued. That worker stops resting and then comes
 * here. If it was the last, it counts, and starts one worker if there are too few. That one does the same at its first task.
 */
public final class GrowthByWorkers implements PoolListener {
    private final StealingQueue queue;
    private final SizingPolicy sizing;
    private final WorkerSet workers;

    public GrowthByWorkers(StealingQueue queue, SizingPolicy sizing, WorkerSet workers) {
        this.queue = queue;
        this.sizing = sizing;
        this.workers = workers;
    }

    /** The worker has a task in its hand, so this must not throw. */
    @Override
    public void workerBecameBusy() {
        try {
            if (workers.onDuty() < sizing.ceiling() && !queue.leavesGrowthToIdleWorker()) {
                workers.startIdle(sizing.needed());
            }
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }
}
