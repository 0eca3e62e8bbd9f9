package io.heddle.internal.measure;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Decides how many events to skip between timings. Reading the clock costs about as much as a tiny task, so samples are
 * rate-limited as by a token bucket: one per 100 microseconds, with about a thousand saved up. Ordinary loads and
 * bursts are therefore timed in full. Under heavier load the <em>stride</em>, the number of events per sample, doubles
 * until the samples fit the limit, and each sample is weighted by its stride.
 *
 * <p>The fields are plain and pair with nothing. A race changes how many samples are taken, but never their weight.
 */
public final class Sampler {
    /** The longest stride is 2 to this power. */
    public static final int MOST_SHIFT = 8;

    /** No two samples are this many events apart. */
    public static final int LONGEST_GAP = 2 << MOST_SHIFT;

    private static final long COST_NANOS = 100_000;
    private static final long SAVINGS_NANOS = 1024 * COST_NANOS;
    private static final long DEBT_PER_SHIFT_NANOS = 128 * COST_NANOS;
    private static final long MOST_DEBT_NANOS = SAVINGS_NANOS + (MOST_SHIFT + 1) * DEBT_PER_SHIFT_NANOS - 1;

    /** The time at which the rate limit will have caught up with the samples taken so far. */
    private long paidAt;

    private int shift;

    public Sampler(long now) {
        paidAt = now;
    }

    /** Returns the base-2 logarithm of the stride. */
    public int shift() {
        return shift;
    }

    public void sampled(long now) {
        paidAt = now + Math.min(Math.max(paidAt - now, 0) + COST_NANOS, MOST_DEBT_NANOS);
        refresh(now);
    }

    /** Recomputes the stride. Call it after a pause, or a long stride would stay in force until the next sample. */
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

    /** Returns how many events from now to take the next sample. That is random, so as not to fall in step with the load. */
    public static int gapFor(int stride) {
        return stride == 1 ? 1 : ThreadLocalRandom.current().nextInt(1, 2 * stride);
    }
}
