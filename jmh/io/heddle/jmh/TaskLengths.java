package io.heddle.jmh;

import java.util.random.RandomGenerator;

/** How long the tasks of {@link Arrivals} take: nine in ten the usual time, and one in ten the rare one. */
public enum TaskLengths {
    EVEN(5, 5),
    MIXED(1, 50);

    private static final int ONE_IN = 10;
    private static final int TRIALS = 4;

    private final long usualNanos;
    private final long rareNanos;

    TaskLengths(long usualMillis, long rareMillis) {
        usualNanos = usualMillis * 1_000_000;
        rareNanos = rareMillis * 1_000_000;
    }

    long nextNanos(RandomGenerator random) {
        return random.nextInt(ONE_IN) == 0 ? rareNanos : usualNanos;
    }

    double meanNanos() {
        return ((ONE_IN - 1.0) * usualNanos + rareNanos) / ONE_IN;
    }

    /**
     * Returns the sum of lengths that one thread serves in a unit of time, which is under 1 since waits end late. Goes
     * by the fastest of some trials, so that a pause of the machine does not lower it.
     */
    double measureSpeed() throws InterruptedException {
        long fastestNanos = Long.MAX_VALUE;
        for (int trial = 0; trial < TRIALS; trial++) {
            long start = System.nanoTime();
            for (int task = 0; task < ONE_IN; task++) {
                Pause.forNanos(task == 0 ? rareNanos : usualNanos);
            }
            fastestNanos = Math.min(fastestNanos, System.nanoTime() - start);
        }
        return ONE_IN * meanNanos() / fastestNanos;
    }
}
