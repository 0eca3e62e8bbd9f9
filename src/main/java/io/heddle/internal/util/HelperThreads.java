package io.heddle.internal.util;

import java.util.concurrent.ThreadFactory;

/**
 * Makes the daemon threads that a pool has besides its workers. It is made with the pool, so that they take nothing from
 * whichever caller first needs one.
 */
public final class HelperThreads {
    private final String poolName;
    private final NamedThreadFactory origin;

    public HelperThreads(String poolName) {
        this.poolName = poolName;
        origin = new NamedThreadFactory(poolName, true);
    }

    public String poolName() {
        return poolName;
    }

    public ThreadFactory forJob(String job) {
        return origin.withName(job + "-of-" + poolName);
    }

    /** For a caller that names the job itself. */
    public ThreadFactory plain() {
        return origin;
    }
}
