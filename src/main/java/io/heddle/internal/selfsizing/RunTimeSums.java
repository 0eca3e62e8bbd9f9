package io.heddle.internal.selfsizing;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Adds up {@link RunTimes} from any number of workers. A task's count and its logarithm are packed into one addition, so
 * the reader sees both or neither. A worker times at most about 10,000 tasks a second, which bounds the contention.
 */
final class RunTimeSums {
    private static final int LOGARITHM_BITS = 38;
    private static final long ONE_TASK = 1L << LOGARITHM_BITS;
    private static final double FIXED_POINT_UNIT = 128;

    private final AtomicLong sum = new AtomicLong();

    void add(long runNanos) {
        sum.addAndGet(ONE_TASK + Math.round(FIXED_POINT_UNIT * Math.log((double) Math.max(runNanos, 1))));
    }

    /** Returns what has been added since the last call. */
    RunTimes take() {
        long added = sum.getAndSet(0);
        return new RunTimes((double) (added >>> LOGARITHM_BITS), (added & (ONE_TASK - 1)) / FIXED_POINT_UNIT);
    }
}
