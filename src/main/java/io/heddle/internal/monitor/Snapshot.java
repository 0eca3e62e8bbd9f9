package io.heddle.internal.monitor;

import io.heddle.PoolStats;
import io.heddle.StuckTask;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * All that diagnosis knows about a pool. The rules read nothing else, so a test can give them any pool that it likes.
 *
 * @param shape what kind of pool it is
 * @param activity what it did while it was watched
 * @param previousBacklog how many tasks were waiting at the last diagnosis, or {@link #NO_BACKLOG}
 * @param stuckTasks the tasks that have run for {@code stuckAfterNanos} or more
 * @param selfWait present if every worker is blocked on a future of this pool
 */
record Snapshot(
        Shape shape,
        Activity activity,
        int previousBacklog,
        long stuckAfterNanos,
        List<StuckTask> stuckTasks,
        List<Statistics.Death> deaths,
        Optional<SelfWait> selfWait) {
    static final int NO_BACKLOG = Integer.MAX_VALUE;

    /**
     * What does not change from one moment to the next.
     *
     * @param eagerSize up to this size, the pool starts a thread before it lets a task wait
     */
    record Shape(boolean isScheduler, boolean isShutDown, int eagerSize, int processors) {}

    /**
     * What a pool did between two readings.
     *
     * @param saturated whether, at every look, each thread was busy and a task was waiting
     * @param blockedShare how often, from 0 to 1, a task was seen to be blocked, and not merely short of a processor
     * @param cpuNanos the workers' processor time, if the JVM tells it
     */
    record Activity(PoolStats first, PoolStats last, boolean saturated, double blockedShare, OptionalLong cpuNanos) {
        PoolStats interval() {
            return last.minus(first);
        }
    }

    /**
     * The workers that wait on their own pool.
     *
     * @param isInferred whether one waits on a {@code CompletableFuture}, which does not say what will complete it
     */
    record SelfWait(List<String> threadNames, boolean isInferred) {}
}
