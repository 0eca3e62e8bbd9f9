package io.heddle.internal.selfsizing;

/**
 * Keeps a pool for a while from trying again a size at which it stalled. Tasks that need each other would otherwise be
 * held up by every such trial. The time doubles whenever it happens again.
 */
final class StallFloor {
    private static final long FIRST_NANOS = 2_000_000_000L;
    private static final long LONGEST_NANOS = 64_000_000_000L;

    private int floor;
    private long leftNanos;
    private long nextNanos = FIRST_NANOS;

    /** Returns the least size to try, or 0. */
    int size() {
        return leftNanos > 0 ? floor : 0;
    }

    void holdAt(int size) {
        floor = size;
        leftNanos = nextNanos;
        nextNanos = Math.min(2 * nextNanos, LONGEST_NANOS);
    }

    void timePassed(long nanos) {
        leftNanos -= nanos;
        if (leftNanos < -LONGEST_NANOS) {
            nextNanos = FIRST_NANOS;
        }
    }
}
