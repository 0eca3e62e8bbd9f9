package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.CompletionCounter;

/** A sizing policy that also makes the admission and the completion counters that go with it. */
public abstract class Sizing extends SizingPolicy {
    protected Sizing(PoolState state, PendingWork work, Limits limits) {
        super(state, work, limits);
    }

    /** Returns the order in which this policy starts workers, queues tasks and refuses them. */
    public abstract Admission newAdmission(PoolState state, WorkerSet workers, Backlog backlog);

    /** Returns the counter to which a new worker reports its finished tasks. */
    public abstract CompletionCounter newCompletionCounter();
}
