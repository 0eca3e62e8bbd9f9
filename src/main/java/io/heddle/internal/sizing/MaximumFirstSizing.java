package io.heddle.internal.sizing;

import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.queue.WorkQueue;

/**
 * The rule of a builder's pool over the user's own queue. It cannot tell whether a worker is idle, so each new task
 * starts one until the pool is at its maximum.
 */
public final class MaximumFirstSizing extends CoreFirstSizing {
    public MaximumFirstSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
        super(state, work, limits, queue);
    }

    @Override
    public int eagerSize(Limits under) {
        return under.maximum();
    }
}
