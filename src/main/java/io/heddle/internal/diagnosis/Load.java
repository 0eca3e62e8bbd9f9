package io.heddle.internal.diagnosis;

import io.heddle.PoolStats;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a pool did while it was watched. The {@link LoadRules} read nothing else, so a test can give them any pool.
 *
 * @param first the statistics when the watch began
 * @param baseline the smallest backlog that diagnosis has seen since tasks began to wait
 */
record Load(Setting setting, PoolStats first, PoolStats last, Demand demand, Work work, int baseline) {
    /** A backlog that no more tasks are joining is only a burst, if it will be gone by then. */
    private static final double BURST_NANOS = 5e9;

    /** Whoever queues tasks this long expects them to wait. */
    private static final double LONG_JOB_NANOS = 1e9;

    private static final double NOTABLE_WAIT_NANOS = 1e7;
    private static final int NOTABLE_TASKS_PER_THREAD = 3;

    /**
     * What does not change from one moment to the next.
     *
     * @param eagerSize up to this size, the pool starts a thread before it lets a task wait
     */
    record Setting(boolean isShutDown, int eagerSize, int processors) {}

    /**
     * What was asked of the pool.
     *
     * @param saturated whether, at nearly every look, each thread was busy and a task was waiting
     * @param refusing whether it is turning tasks away for want of room or time
     * @param holdsBack whether it slows its submitters down when it is full, so that a backlog is what they intend
     */
    record Demand(boolean saturated, boolean refusing, boolean holdsBack) {}

    /**
     * What the workers did, on average.
     *
     * @param busy how many were in a task
     * @param computing how many of those had a processor, or were waiting for nothing else
     * @param processorsUsed absent for virtual threads, and without {@code java.management}
     * @param taskNanos how long a task takes; absent unless tasks are finishing
     */
    record Work(
            double busy,
            double computing,
            OptionalDouble processorsUsed,
            OptionalDouble taskNanos,
            Optional<SharedWaits.Bottleneck> bottleneck) {}

    PoolStats interval() {
        return last.minus(first);
    }

    int growth() {
        return last.queueSize() - first.queueSize();
    }

    private long departures() {
        return interval().completed() + interval().expired();
    }

    private long arrivals() {
        return Math.max(departures() + growth(), 0);
    }

    /** Random arrivals move a steady backlog by about the square root of their number. */
    private double chance() {
        return Math.sqrt((double) arrivals() + departures());
    }

    boolean grewJustNow() {
        return demand.saturated && growth() > 2 * chance();
    }

    boolean grewSinceEarlierCall() {
        return demand.saturated
                && last.queueSize() - baseline > baseline / 10.0 + 4 * chance()
                && !(isDraining() && growth() < 0);
    }

    /** Tells whether hardly any task has arrived. */
    boolean isDraining() {
        return 4 * arrivals() <= departures();
    }

    /** Returns how long the last task in the queue will wait, which is for ever if none is finishing. */
    double backlogNanos() {
        return last.queueSize() * work.taskNanos.orElse(Double.POSITIVE_INFINITY) / Math.max(work.busy, 1);
    }

    boolean isShortBurst() {
        return isDraining() && backlogNanos() < BURST_NANOS;
    }

    /** Tells whether more is asked of the pool than it can do. A burst is not that, nor a batch that is held back. */
    boolean isOverloaded() {
        if (demand.refusing) {
            return true;
        }
        if (!demand.saturated || demand.holdsBack || last.queueSize() <= NOTABLE_TASKS_PER_THREAD * last.threads()) {
            return false;
        }
        boolean hasShortTasks = work.taskNanos.orElse(LONG_JOB_NANOS) < LONG_JOB_NANOS;
        return backlogNanos() > NOTABLE_WAIT_NANOS
                && (grewJustNow() || grewSinceEarlierCall() || (hasShortTasks && !isShortBurst()));
    }
}
