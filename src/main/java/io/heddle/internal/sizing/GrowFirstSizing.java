package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.queue.SegmentQueue;

/** The builder's rule: as many workers as there are tasks in the pool, up to the maximum. */
public final class GrowFirstSizing extends Sizing {
    private final SegmentQueue<Runnable> queue;
    private final long maxQueueWaitNanos;
    private final InFlightCount inFlight;

    public GrowFirstSizing(
            PoolState state, PendingWork work, Limits limits, SegmentQueue<Runnable> queue, long maxQueueWaitNanos) {
        super(state, work, limits);
        this.queue = queue;
        this.maxQueueWaitNanos = maxQueueWaitNanos;
        inFlight = new InFlightCount(queue);
    }

    @Override
    public int eagerSize(Limits under) {
        return under.maximum();
    }

    @Override
    public int workersForWaitingTask() {
        return (int) Math.max(Math.min(inFlight.workersWanted(), limits().maximum()), 1);
    }

    @Override
    public int knownNeed() {
        return needed();
    }

    @Override
    public Admission newAdmission(PoolState state, WorkerSet workers, Backlog backlog) {
        return new GrowFirstAdmission(state, this, workers, queue, backlog, inFlight, maxQueueWaitNanos);
    }

    @Override
    public CompletionCounter newCompletionCounter() {
        return inFlight.newCounter();
    }
}
