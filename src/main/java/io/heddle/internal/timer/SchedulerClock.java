package io.heddle.internal.timer;

import io.heddle.internal.sync.Parker;

/**
 * One scheduler's time, in nanoseconds since it was made.
 *
 * <p>The system's clock may wrap around, but this time is never negative, and deadlines stop at {@link #LATEST}. So
 * they compare as plain numbers, and no delay is long enough to overflow.
 */
final class SchedulerClock {
    /** Later than every deadline. */
    static final long NEVER = Long.MAX_VALUE;

    static final long LATEST = NEVER - 1;

    final Parker parker;
    private final long origin;

    SchedulerClock(Parker parker) {
        this.parker = parker;
        this.origin = parker.nanoTime();
    }

    /** A negative delay counts as none. */
    static long after(long time, long delayNanos) {
        return time + Math.min(Math.max(delayNanos, 0), LATEST - time);
    }

    long now() {
        return parker.nanoTime() - origin;
    }

    long deadlineAfter(long delayNanos) {
        return after(now(), delayNanos);
    }
}
