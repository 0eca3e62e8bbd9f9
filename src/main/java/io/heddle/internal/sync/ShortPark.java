package io.heddle.internal.sync;

/**
 * The shortest timed park, and a record of whether it really is short. On Windows it lasts 1 to 16 ms. Nobody wakes a
 * thread that parks here, so tasks could wait that long for it, and callers check {@link #isShort} first.
 *
 * <p>The fields are plain and pair with nothing. A race costs one park too many or too few.
 */
public final class ShortPark {
    public static final long REQUESTED_NANOS = 20_000;
    public static final long LATE_NANOS = 500_000;
    static final long FIRST_RETRY_NANOS = 1_000_000;
    static final long LONGEST_RETRY_NANOS = 1_000_000_000;

    private static final int MOST_CREDIT = 64;
    private static final int PUNCTUAL_CREDIT = 4;

    private final Parker parker;

    /** How many late parks in a row are still forgiven, since a busy machine makes some of them late too. */
    private int credit = PUNCTUAL_CREDIT;

    private long lastLate;

    /**
     * How long to wait before trying a park again. It doubles with each retry that is late too, since the cause is then
     * more likely a coarse system timer than a passing load.
     */
    private long retryNanos = FIRST_RETRY_NANOS;

    public ShortPark(Parker parker) {
        this.parker = parker;
    }

    public boolean isShort() {
        return credit > 0 || parker.nanoTime() - lastLate >= retryNanos;
    }

    /** Tells whether a thread that may wait for so long can step aside. It has to spin to know whether it should. */
    public boolean fitsInto(long remainingNanos) {
        return remainingNanos >= LATE_NANOS && parker.maySpin() && isShort();
    }

    public void park() {
        long start = parker.nanoTime();
        parker.park(this, REQUESTED_NANOS);
        long end = parker.nanoTime();
        long elapsed = end - start;
        if (elapsed >= LATE_NANOS) {
            lastLate = end;
            retryNanos = credit > 0 ? FIRST_RETRY_NANOS : Math.min(2 * retryNanos, LONGEST_RETRY_NANOS);
            credit = Math.max(credit - 1, 0);
        } else if (elapsed >= REQUESTED_NANOS) {
            credit = Math.min(credit + PUNCTUAL_CREDIT, MOST_CREDIT);
        }
    }
}
