package io.heddle.internal.selfsizing;

/**
 * Notices that tasks are waiting and none finishes. Throughput then says nothing: the running tasks may be long, or may
 * be waiting for the queued ones. Only more threads can be right in both cases.
 */
final class Stalls {
    private static final long LEAST_PATIENCE_NANOS = 2 * Sample.INTERVAL_NANOS;
    private static final long LONGEST_GAP_BETWEEN_LOADS_NANOS = 200_000_000;
    private static final int USUAL_GAPS_OF_MEMORY = 20;
    private static final int USUAL_GAPS_OF_PATIENCE = 3;
    private static final double GAP_MEMORY_NANOS = 5e9;

    /**
     * Tasks that compute gain nothing from more threads, unless they spin for each other. So they get one at a time, the
     * first after this long and the others more slowly.
     */
    private static final double PATIENCE_WHILE_COMPUTING_NANOS = 1e9;

    private static final long MOST_TIMES_THAT = 16;

    private long gap;
    private long sinceGrowth;
    private long growths;
    private boolean expectsLongGap;

    /** The longest time without a finished task that the pool has lately come out of. It fades with time. */
    private double usualGap;

    /** Returns the size that the pool has to grow to, or 0 if it is not stalled. */
    long sizeToEndStall(Sample sample, int size) {
        expectsLongGap &= sample.busy() > size;
        if (sample.finished() > 0 || !sample.waiting()) {
            double memory = Math.max(GAP_MEMORY_NANOS, USUAL_GAPS_OF_MEMORY * usualGap);
            // The gap began in the sample before the empty ones, and ended in this.
            long wholeGap = gap == 0 ? 0 : gap + Sample.INTERVAL_NANOS;
            usualGap = Math.max(usualGap * Math.exp(-sample.nanos() / memory), (double) wholeGap);
            if (!sample.waiting()) {
                // The next tasks may be of another kind, and may wait for each other.
                usualGap = Math.min(usualGap, LONGEST_GAP_BETWEEN_LOADS_NANOS);
            }
            gap = 0;
            sinceGrowth = 0;
            growths = 0;
            return 0;
        }
        // A look that is late means that the whole JVM has paused, which is no stall.
        long nanos = Math.min(sample.nanos(), 3 * Sample.INTERVAL_NANOS / 2);
        gap += nanos;
        sinceGrowth += nanos;
        long threads = Math.max(size, sample.busy());
        if (sinceGrowth < patience(sample.computing())) {
            return 0;
        }
        sinceGrowth = 0;
        growths++;
        return sample.computing() ? threads + 1 : 2 * threads;
    }

    private double patience(boolean computing) {
        double usual =
                USUAL_GAPS_OF_PATIENCE * Math.max(usualGap, expectsLongGap ? LONGEST_GAP_BETWEEN_LOADS_NANOS : 0.0);
        if (computing) {
            return Math.max(
                    usual, PATIENCE_WHILE_COMPUTING_NANOS * Math.min((growths + 1) * (growths + 1), MOST_TIMES_THAT));
        }
        return growths > 0 ? LEAST_PATIENCE_NANOS : Math.max(usual, LEAST_PATIENCE_NANOS);
    }

    /** The pool has grown for the stall, so the gap that it has waited out says nothing about the length of its tasks. */
    void grew() {
        gap = 0;
    }

    /** More tasks are running than the new size allows. They share something, and may all finish at about one time. */
    void expectLongGap() {
        expectsLongGap = true;
    }
}
