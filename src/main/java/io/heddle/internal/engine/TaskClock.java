package io.heddle.internal.engine;

/**
 * Times some of one worker's tasks, which are known by their numbers. It is a part of its own, and no event of
 * {@link PoolListener}, because it is asked about every task. Only that worker calls it, except for {@link #startOf}.
 */
public interface TaskClock {
    boolean wantsToTime(long taskNumber);

    /** A task that started its worker has not been in the queue. */
    void start(long taskNumber, Runnable entry, boolean startedTheWorker);

    void stop(long taskNumber, Runnable entry);

    /** Called after a wait for work, which suggests that the load has eased. */
    void afterIdle();

    /** Returns when a task started, or the fallback if it was not timed. Valid only if the task is still running after. */
    long startOf(long taskNumber, long fallback);
}
