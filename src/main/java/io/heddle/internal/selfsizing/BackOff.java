package io.heddle.internal.selfsizing;

/** Keeps the controller for a while from repeating a mistake. The time doubles whenever it happens again. */
final class BackOff {
    private static final long FIRST_NANOS = 2_000_000_000L;
    private static final long LONGEST_NANOS = 64_000_000_000L;

    private long leftNanos;
    private long nextNanos = FIRST_NANOS;

    boolean isInForce() {
        return leftNanos > 0;
    }

    long leftNanos() {
        return Math.max(leftNanos, 0);
    }

    /** Does nothing while it is in force. */
    void begin() {
        if (!isInForce()) {
            leftNanos = nextNanos;
            nextNanos = Math.min(2 * nextNanos, LONGEST_NANOS);
        }
    }

    void timePassed(long nanos) {
        leftNanos -= nanos;
        if (leftNanos < -LONGEST_NANOS) {
            nextNanos = FIRST_NANOS;
        }
    }
}
