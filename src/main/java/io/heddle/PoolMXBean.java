package io.heddle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool as JMX shows it, under {@code io.heddle:type=Pool,name=...}. See {@link PoolBuilder#jmx} and, for the meaning
 * of the figures, {@link PoolStats}. Percentiles cover the pool's life, and are null where they are not known.
 */
public interface PoolMXBean {
    /** {@return how many threads the pool has} */
    int getThreads();

    /** {@return how many threads are running a task} */
    int getActiveThreads();

    /** {@return the most threads that the pool has had} */
    int getLargestThreads();

    /** {@return the core size} */
    int getCoreThreads();

    /** {@return the maximum size} */
    int getMaxThreads();

    /** {@return how many tasks are queued} */
    int getQueueSize();

    /** {@return how many tasks the queue can hold} */
    int getQueueCapacity();

    /** {@return how long the oldest queued task has waited, in milliseconds} */
    @Nullable
    Double getOldestWaitMillis();

    /** {@return how many tasks have completed} */
    long getCompleted();

    /** {@return how many tasks have failed} */
    long getFailed();

    /** {@return how many tasks were rejected} */
    long getRejected();

    /** {@return how many tasks missed their deadline in the queue} */
    long getExpired();

    /** {@return how many tasks missed their deadline while they ran} */
    long getOverran();

    /** {@return the size that a pool which sizes itself has chosen} */
    @Nullable
    Integer getChosenThreads();

    /** {@return why it has chosen that size} */
    @Nullable
    String getSizingReason();

    /** {@return the median wait in the queue, in milliseconds} */
    @Nullable
    Double getQueueWaitP50Millis();

    /** {@return the 99th percentile of the wait in the queue, in milliseconds} */
    @Nullable
    Double getQueueWaitP99Millis();

    /** {@return the median run time, in milliseconds} */
    @Nullable
    Double getRunTimeP50Millis();

    /** {@return the 99th percentile of the run time, in milliseconds} */
    @Nullable
    Double getRunTimeP99Millis();

    /** {@return the findings of <code>HeddlePool.diagnose</code>, as text} */
    List<String> diagnose();

    /**
     * Calls {@link HeddlePool#resize}.
     *
     * @param core the new core size
     * @param max the new maximum size
     */
    void resize(int core, int max);

    /**
     * Calls {@link HeddleExecutor#resize(int, int, int)}. A scheduler has no capacity, and refuses.
     *
     * @param core the new core size
     * @param max the new maximum size
     * @param capacity the new capacity of the queue
     */
    void resize(int core, int max, int capacity);
}
