package io.heddle;

import io.heddle.internal.measure.ThreadCounts;
import java.time.Duration;

/** Starting points for the number of threads. Measure, and then adjust. */
public final class PoolSizes {
    private PoolSizes() {}

    /**
     * Returns a size for tasks that only compute.
     *
     * @return the number of processors, plus one to cover the odd pause
     */
    public static int forCpuBoundWork() {
        return ThreadCounts.forCpuBoundWork(processors());
    }

    /**
     * Returns a size for tasks that spend part of their time blocked.
     *
     * @param utilisation the share of the processors that the pool should keep busy: above 0, and at most 1
     * @param wait how long a typical task is blocked
     * @param compute how long it computes, which must be positive
     * @return {@code processors * utilisation * (1 + wait / compute)}, rounded, and at least 1
     * @throws IllegalArgumentException if an argument is out of range
     */
    public static int forBlockingWork(double utilisation, Duration wait, Duration compute) {
        return ThreadCounts.forBlockingWork(processors(), utilisation, wait, compute);
    }

    /** Ask once for each decision: the answer changes with a container's quota and with the asking thread's affinity. */
    static int processors() {
        return Runtime.getRuntime().availableProcessors();
    }
}
