package io.heddle.internal.measure;

/**
 * Decides how many events to skip between timings. A reading of the clock costs about as much as a tiny task, so a
 * sampler may take one sample in each 100 microseconds, and can save up about a thousand. Ordinary loads and bursts are
 * therefore timed in full. In a flood the stride doubles until the samples fit, and each stands for a whole stride.
 *
 * <p>The fields are plain and pair with nothing. A race changes how many samples are taken, but never their weight.
 */
public final class Sampler {
    /** The longest stride is 2 to this power. */
    public static final int MOST_SHIFT = 8;

    private static final long COST_NANOS = 100_000;
    private static final long SAVINGS_NANOS = 1024 * COST_NANOS;
    private static final long DEBT_PER_SHIFT_NANOS = 128 * COST_NANOS;
    private static final long MOST_DEBT_NANOS = SAVINGS_NANOS + (MOST_SHIFT + 1) * DEBT_PER_SHIFT_NANOS - 1;

    /** The time at which the samples so far will have been paid for. */
    private long paidAt;

    private int shift;

    public Sampler(long now) {
        paidAt = now;
    }

    /** Returns the logarithm of the stride. */
    public int shift() {
        return shift;
    }

    public void sampled(long now) {
        paidAt = now + Math.min(Math.max(paidAt - now, 0) + COST_NANOS, MOST_DEBT_NANOS);
        refresh(now);
    }

    /** Shortens the stride after a pause, which the next sample would notice too late. */
    public void refresh(long now) {
        long overdraft = Math.min(paidAt - now, MOST_DEBT_NANOS) - SAVINGS_NANOS;
        // Each change of stride misjudges one sample's weight, so the stride does not shorten at the first chance.
        int least = (int) (Math.max(overdraft, 0) / DEBT_PER_SHIFT_NANOS);
        int most = (int) (Math.max(overdraft + DEBT_PER_SHIFT_NANOS / 2, 0) / DEBT_PER_SHIFT_NANOS);
        int next = Math.max(least, Math.min(shift, most));
        if (next != shift) {
            shift = next;
        }
    }
}
