package io.heddle.internal.sync;

import java.util.function.BooleanSupplier;

/**
 * Spins before a thread parks, in the hope of saving the park. A wait that ends within a brief spin is a <em>hit</em>,
 * and any other is a <em>miss</em>. After a few misses in a row, most waits skip the spin.
 *
 * <p>Two threads that hand work back and forth can get stuck parking, since each takes longer to wake than the other
 * spins. So now and then a <em>probe</em> lets several waits in a row spin for as long as a wake-up takes: enough of
 * them to overlap the other thread's next brief spin. A probe ends at the first spin that times out, and probes become
 * rarer as misses add up. Under random arrivals some waits hit by chance, so it takes a long streak of hits to make
 * probes frequent again.
 *
 * <p>The fields are plain and pair with nothing. A race costs one spin too many or too few.
 */
public final class Spinner {
    static final long BRIEF_NANOS = 3_000;
    static final long PROBE_NANOS = 50_000;

    private static final int TOLERATED_MISSES = 4;
    private static final int STREAK = 16;
    private static final int RETRY_INTERVAL = 32;
    private static final int FIRST_PROBE = 16;
    private static final int LONGEST_PROBE_INTERVAL = 4096;
    private static final int PROBE_LENGTH = RETRY_INTERVAL + 1;

    private final Parker parker;

    /** Consecutive hits, and below it consecutive misses. Each is capped where more would make no difference. */
    private int hits;

    private int misses;

    /** Schedules retries and probes. It wraps around once probes are at their rarest, so it never overflows. */
    private int missesSinceStreak;

    private int probesLeft;

    public Spinner(Parker parker) {
        this.parker = parker;
    }

    /** Spins until the condition holds, for {@code limitNanos} at most, and returns the time spent. */
    public long spin(BooleanSupplier isReady, long limitNanos) {
        long budget = limitNanos > 0 && parker.maySpin() ? Math.min(nextSpinNanos(), limitNanos) : 0;
        if (budget == 0) {
            return 0;
        }
        long start = parker.nanoTime();
        long elapsed = 0;
        while (!isReady.getAsBoolean()) {
            Thread.onSpinWait();
            elapsed = parker.nanoTime() - start;
            if (elapsed >= budget) {
                failed();
                return elapsed;
            }
        }
        succeededAfter(elapsed);
        return elapsed;
    }

    private long nextSpinNanos() {
        if (probesLeft > 0) {
            return PROBE_NANOS;
        }
        if (misses < TOLERATED_MISSES || missesSinceStreak % RETRY_INTERVAL == 0) {
            return BRIEF_NANOS;
        }
        miss();
        return 0;
    }

    private void succeededAfter(long nanos) {
        if (nanos > BRIEF_NANOS) {
            probesLeft--;
            miss();
        } else if (hits < STREAK) {
            misses = 0;
            probesLeft = 0;
            if (++hits >= STREAK) {
                missesSinceStreak = 0;
            }
        }
    }

    private void failed() {
        probesLeft = 0;
        miss();
    }

    private void miss() {
        hits = 0;
        misses = Math.min(misses + 1, TOLERATED_MISSES);
        int next = missesSinceStreak + 1;
        missesSinceStreak = next < 2 * LONGEST_PROBE_INTERVAL ? next : LONGEST_PROBE_INTERVAL;
        if (next >= FIRST_PROBE && Integer.bitCount(next) == 1) {
            probesLeft = PROBE_LENGTH;
        }
    }
}
