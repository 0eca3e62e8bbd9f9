package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.CompletionCounter;

/** A sizing policy together with the parts that only make sense with it. */
public abstract class Sizing extends SizingPolicy {
    protected Sizing(PoolState state, PendingWork work, Limits limits) {
        super(state, work, limits);
    }

    /** Returns the order in which this policy starts workers, queues tasks and refuses them. */
    public abstract Admission newAdmission(PoolState state, WorkerSet workers, Backlog backlog);

    /** Returns where a new worker says that a task is finished. */
    public abstract CompletionCounter newCompletionCounter();
}
