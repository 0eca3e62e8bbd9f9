package io.heddle.internal.stealing;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.util.Failures;

/**
 * Grows a work-stealing pool on behalf of its submitters. To count the tasks in flight is to read every worker's queue,
 * so a submitter that finds a worker resting once its task is queued only sets a flag in the {@link StealingQueue}. That worker stops
 * resting and then comes here. If it was the last and the flag is set, it clears it, counts, and starts one worker if there are too few. That one does the same at its first task.
 */
public final class GrowthByWorkers implements PoolListener {
    /** One start stands for a whole burst of submissions, each of which would have tried. */
    private static final int MOST_ATTEMPTS = 3;

    private final StealingQueue queue;
    private final PoolState state;
    private final SizingPolicy sizing;
    private final WorkerSet workers;

    public GrowthByWorkers(StealingQueue queue, PoolState state, SizingPolicy sizing, WorkerSet workers) {
        this.state = state;
        this.queue = queue;
        this.sizing = sizing;
        this.workers = workers;
    }

    @Override
    public void workerBecameBusy() {
        if (workers.onDuty() < sizing.ceiling() && queue.takeOverGrowth()) {
            int attempts = 0;
            while (attempts < MOST_ATTEMPTS && !startWorkerIfNeeded()) {
                attempts++;
            }
        }
    }

    /** Returns false if it failed to. The caller has a task in its hand, so this must not throw. */
    private boolean startWorkerIfNeeded() {
        try {
            int needed = sizing.needed();
            if (workers.onDuty() < needed) {
                // A worker that decided to retire before the tasks came may still hold its place.
                workers.awaitChangeInProgress();
            }
            if (state.workerCount() >= needed) {
                return true;
            }
            queue.passOnGrowth();
            return workers.startIdle(needed);
        } catch (Throwable failure) {
            Failures.report(failure);
            return false;
        }
    }
}
