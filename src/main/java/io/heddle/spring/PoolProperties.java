package io.heddle.spring;

import io.heddle.HeddleExecutorBuilder;
import io.heddle.Share;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code heddle.pools}. Each property stands for the option of {@link HeddleExecutorBuilder} that has its
 * name, and one that is left out has the builder's default. This type is public so that editors can complete the keys.
 *
 * @param threads the most threads
 * @param selfSizing the most threads, for a pool that finds its own size
 * @param minThreads how many of those stay when they are idle, or the least size that the pool may choose
 * @param keepAlive how long a thread may be idle before it ends
 * @param virtualThreads whether each task runs on a fresh virtual thread
 * @param workStealing whether each worker has a queue of its own, and idle workers steal
 * @param daemon whether the threads are daemons
 * @param queueCapacity how many tasks may wait once every thread is busy
 * @param maxQueueWait the longest that a new task may be expected to wait, or else it is refused
 * @param deadline how long each task has, from its submission, to finish
 * @param blockFor how long a submitter waits for room in a full pool
 * @param whenFull what happens to a task that the pool refuses
 * @param strictPriorityFor for how long a task must give way to every task of a higher priority
 * @param tenants the shares of tenants, by name
 * @param otherTenants the share of each tenant that is not named
 * @param timing whether waits and run times are measured
 * @param jmx whether the pool is registered with JMX
 * @param stuckAfter how long a task may run before it is logged and diagnosed as stuck
 * @param shutdownTimeout how long the tasks get to finish when the application stops
 */
public record PoolProperties(
        @Nullable Integer threads,
        @Nullable Integer selfSizing,
        @Nullable Integer minThreads,
        @Nullable Duration keepAlive,
        @Nullable Boolean virtualThreads,
        @Nullable Boolean workStealing,
        @Nullable Boolean daemon,
        @Nullable Integer queueCapacity,
        @Nullable Duration maxQueueWait,
        @Nullable Duration deadline,
        @Nullable Duration blockFor,
        @Nullable WhenFull whenFull,
        @Nullable Duration strictPriorityFor,
        @Nullable Map<String, TenantShare> tenants,
        @Nullable TenantShare otherTenants,
        @Nullable Boolean timing,
        @Nullable Boolean jmx,
        @Nullable Duration stuckAfter,
        @Nullable Duration shutdownTimeout) {
    static final PoolProperties DEFAULTS = new PoolProperties(
            null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
            null);

    /** The rejection handlers that need no argument. */
    public enum WhenFull {
        /** The submitter gets an exception. */
        ABORT,
        /** The submitter runs the task. */
        CALLER_RUNS,
        /** The task is dropped. */
        DISCARD,
        /** The oldest queued task is dropped. */
        DISCARD_OLDEST
    }

    /**
     * A tenant's {@link Share}.
     *
     * @param weight its part of the workers' time, relative to the other tenants'
     * @param maxThreads the most of its tasks that may run at once
     * @param maxQueued the most of its tasks that may wait
     */
    public record TenantShare(
            @Nullable Integer weight,
            @Nullable Integer maxThreads,
            @Nullable Integer maxQueued) {}

    /** Returns the properties that cannot change while the pool runs. */
    PoolProperties withoutSizes() {
        return new PoolProperties(
                null,
                selfSizing == null ? null : 0,
                null,
                keepAlive,
                virtualThreads,
                workStealing,
                daemon,
                null,
                maxQueueWait,
                deadline,
                blockFor,
                whenFull,
                strictPriorityFor,
                tenants,
                otherTenants,
                timing,
                jmx,
                stuckAfter,
                shutdownTimeout);
    }
}
