package io.heddle;

import java.time.Duration;

/**
 * What one {@linkplain Lane#tenant tenant} has in a pool, and has had of it. See {@link PoolStats#tenants}.
 *
 * @param name the tenant's name
 * @param queued how many of its tasks are waiting
 * @param running how many are running
 * @param completed how many workers have finished with, including those that failed
 * @param rejected how many were refused
 * @param workerTime how long the completed tasks ran, in total
 * @param waitTime how long the tasks that have started had waited, in total
 */
public record TenantStats(
        String name, int queued, int running, long completed, long rejected, Duration workerTime, Duration waitTime) {}
