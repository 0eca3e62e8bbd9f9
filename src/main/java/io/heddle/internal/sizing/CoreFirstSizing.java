package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.queue.WorkQueue;

/** The JDK's rule: a worker for each new task up to the core size, and more only once the queue is full. */
public class CoreFirstSizing extends Sizing {
    private final WorkQueue queue;

    public CoreFirstSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
        super(state, work, limits);
        this.queue = queue;
    }

    @Override
    public int eagerSize(Limits under) {
        return under.core();
    }

    @Override
    public final int workersForWaitingTask() {
        return Math.max(eagerSize(limits()), 1);
    }

    @Override
    public final int knownNeed() {
        return 0;
    }

    @Override
    public final Admission newAdmission(PoolState state, WorkerSet workers, Backlog backlog) {
        return new CoreFirstAdmission(state, this, workers, queue, backlog);
    }

    @Override
    public final CompletionCounter newCompletionCounter() {
        return CompletionCounter.NONE;
    }
}
