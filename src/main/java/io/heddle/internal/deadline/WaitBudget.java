package io.heddle.internal.deadline;

import io.heddle.internal.sync.Parker;

/**
 * How long a task may be expected to wait, and still be admitted.
 *
 * <p>A task of average length could wait for its deadline less that length. But forecasts err and some tasks are
 * longer, and each that is interrupted has wasted a worker. So only a share of that time is allowed. The share falls
 * with the work that is wasted and rises with the work that is not, and settles where about 1% is wasted.
 *
 * <p>Workers update the share without a lock. A race only loses one task's effect on it.
 */
final class WaitBudget {
    private static final double LEAST_SHARE = 0.05;
    private static final double MOST_SHARE = 0.95;
    private static final double FIRST_SHARE = 0.85;

    /** By how much the share falls if every worker wastes a whole deadline's worth of time. */
    private static final double PENALTY = 0.5;

    private static final double REWARD = 0.01 * PENALTY;

    /** A task that hardly waited shows that there is no overload, so the share can then recover quickly. */
    private static final double REWARD_WITHOUT_OVERLOAD = 0.2;

    /** By how much it rises, at most twice in a deadline, if workers are left idle after tasks were refused. */
    private static final double REWARD_FOR_IDLENESS = 0.05;

    private static final double HARDLY_WAITED = 0.02;

    private final long deadlineNanos;
    private volatile double share = FIRST_SHARE;
    private volatile long latestIdleness = Parker.system.nanoTime();

    WaitBudget(long deadlineNanos) {
        this.deadlineNanos = deadlineNanos;
    }

    double allowedWaitNanos(double meanRunNanos) {
        return share * Math.max(deadlineNanos - meanRunNanos, 0);
    }

    /** The work is a task's run time divided by the number of workers. */
    void finishedInTime(double workNanos, long waitNanos) {
        adjust(workNanos, hardlyWaited(waitNanos) ? REWARD_WITHOUT_OVERLOAD : REWARD);
    }

    /** A task that missed its deadline without having waited is too long, and no shorter queue would have saved it. */
    void missed(double workNanos, long waitNanos) {
        if (!hardlyWaited(waitNanos)) {
            adjust(workNanos, -PENALTY);
        }
    }

    /** Refusing tasks and then standing idle loses work too, as happens between bursts if the share is too small. */
    void workerWasIdleAfterRefusals(long now) {
        if (now - latestIdleness >= deadlineNanos / 2) {
            latestIdleness = now;
            adjust((double) deadlineNanos, REWARD_FOR_IDLENESS);
        }
    }

    private boolean hardlyWaited(long waitNanos) {
        return waitNanos < HARDLY_WAITED * deadlineNanos;
    }

    private void adjust(double workNanos, double rate) {
        double before = share;
        double after =
                Math.min(Math.max(before + rate * Math.min(workNanos / deadlineNanos, 1), LEAST_SHARE), MOST_SHARE);
        if (after != before) {
            share = after;
        }
    }
}
