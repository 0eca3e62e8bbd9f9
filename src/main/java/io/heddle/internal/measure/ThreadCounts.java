package io.heddle.internal.measure;

import io.heddle.internal.util.Arguments;
import java.time.Duration;

/** The formulas behind {@code PoolSizes}, for any number of processors. */
public final class ThreadCounts {
    private ThreadCounts() {}

    public static int forCpuBoundWork(int processors) {
        return processors + 1;
    }

    public static int forBlockingWork(int processors, double utilisation, Duration wait, Duration compute) {
        if (!(utilisation > 0 && utilisation <= 1)) {
            throw new IllegalArgumentException("utilisation must be above 0 and at most 1, but is " + utilisation);
        }
        double ratio = (double) Arguments.notNegative(wait, "wait") / Arguments.positive(compute, "compute");
        return (int) Math.max(1, Math.min(Math.round(processors * utilisation * (1 + ratio)), Integer.MAX_VALUE));
    }
}
