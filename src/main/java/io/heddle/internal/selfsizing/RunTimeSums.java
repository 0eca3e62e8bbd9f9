package io.heddle.internal.selfsizing;

import java.util.concurrent.atomic.LongAdder;

/**
 * Adds up {@link RunTimes} from any number of workers, for one reader at a time. A task's count and its logarithm are
 * packed into one addition, so the reader sees both or neither. The sum may wrap around, since only differences are used.
 */
final class RunTimeSums {
    private static final int LOGARITHM_BITS = 38;
    private static final long ONE_TASK = 1L << LOGARITHM_BITS;
    private static final double FIXED_POINT_UNIT = 128;

    private final LongAdder sum = new LongAdder();
    private long sumTaken;

    void add(long runNanos) {
        sum.add(ONE_TASK + Math.round(FIXED_POINT_UNIT * Math.log((double) Math.max(runNanos, 1))));
    }

    /** Returns what has been added since the last call. */
    RunTimes take() {
        long added = sum.sum() - sumTaken;
        sumTaken += added;
        return new RunTimes((double) (added >>> LOGARITHM_BITS), (added & (ONE_TASK - 1)) / FIXED_POINT_UNIT);
    }
}
