package io.heddle;

import io.heddle.internal.util.Arguments;

/**
 * What a {@linkplain Lane#tenant tenant} may take of a pool. Give it to {@link HeddleExecutorBuilder#tenant} or {@link
 * HeddleExecutorBuilder#otherTenants}.
 *
 * @param weight how much worker time the tenant gets, relative to the others that have tasks waiting
 * @param maxThreads the most tasks that it may have running, even while other threads are idle
 * @param maxQueued the most tasks that it may have waiting
 */
public record Share(int weight, int maxThreads, int maxQueued) {
    /**
     * Creates a share. {@link Integer#MAX_VALUE} stands for no limit.
     *
     * @param weight at least 1
     * @param maxThreads at least 1
     * @param maxQueued at least 0
     */
    public Share {
        Arguments.atLeast(1, weight, "weight");
        Arguments.atLeast(1, maxThreads, "maxThreads");
        Arguments.atLeast(0, maxQueued, "maxQueued");
    }

    /**
     * Returns a share with no limits of its own.
     *
     * @param weight at least 1, which is what a tenant has by default
     * @return the share
     */
    public static Share ofWeight(int weight) {
        return new Share(weight, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    /**
     * Limits the tenant's running tasks.
     *
     * @param maxThreads at least 1
     * @return a share like this one, with that limit
     */
    public Share withMaxThreads(int maxThreads) {
        return new Share(weight, maxThreads, maxQueued);
    }

    /**
     * Limits the tenant's waiting tasks.
     *
     * @param maxQueued 0 to accept a task only if it can start at once
     * @return a share like this one, with that limit
     */
    public Share withMaxQueued(int maxQueued) {
        return new Share(weight, maxThreads, maxQueued);
    }
}
