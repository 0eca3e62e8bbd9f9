package io.heddle.internal.engine;

import org.jspecify.annotations.Nullable;

/**
 * Times some of one worker's tasks, which are known by their numbers. It is separate from {@link PoolListener} because
 * it is asked about every task. Only that worker calls it, except for {@link #startOf} and {@link #latestTiming}.
 */
public interface TaskClock {
    /** When a task ended, and how long it had run. */
    record Timing(long end, long nanos) {}

    boolean wantsToTime(long taskNumber);

    /** Starts timing a task. One that started its worker was never queued, so it has no wait to record. */
    void start(long taskNumber, Runnable entry, boolean startedTheWorker);

    void stop(long taskNumber, Runnable entry);

    /** Called after a wait for work, which suggests that the load has eased. */
    void afterIdle();

    /**
     * Returns when a task started, or the fallback if it was not timed. The worker may move on meanwhile, so the caller
     * must check afterwards that the same task is still running.
     */
    long startOf(long taskNumber, long fallback);

    /** Returns the latest timed task that has ended, if one has. */
    @Nullable
    Timing latestTiming();
}
