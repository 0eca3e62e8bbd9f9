package io.heddle.internal.measure;

import io.heddle.internal.util.MemoryShortage;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Counts durations in a fixed number of bins, sixteen for each power of two, so that a bin's middle is within about 3%
 * of anything in it. Each count is atomic by itself and only grows; a reader needs no more than that.
 */
public final class Histogram {
    private static final int PRECISION_BITS = 4;
    private static final int BINS = binOf(Long.MAX_VALUE) + 1;

    private static final AtomicLongArray NO_COUNTS = new AtomicLongArray(0);

    /** Made for the first sample, so that a pool that is never used stays small. */
    private volatile AtomicLongArray counts = NO_COUNTS;

    private static int binOf(long nanos) {
        int droppedBits = Math.max(Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos) - PRECISION_BITS, 0);
        return (droppedBits << PRECISION_BITS) + (int) (nanos >> droppedBits);
    }

    public static long middleOf(int bin) {
        int droppedBits = Math.max((bin >> PRECISION_BITS) - 1, 0);
        long least = (long) (bin - (droppedBits << PRECISION_BITS)) << droppedBits;
        return least + (1L << droppedBits) / 2;
    }

    /** Records a sample that stands for {@code weight} tasks. The sample is lost if it is the first, and the heap is full. */
    public void record(long nanos, int weight) {
        if (counts != NO_COUNTS || (MemoryShortage.isWorthAsking() && makeCounts())) {
            counts.addAndGet(binOf(Math.max(nanos, 0)), weight);
        }
    }

    private synchronized boolean makeCounts() {
        try {
            if (counts == NO_COUNTS) {
                counts = new AtomicLongArray(BINS);
            }
            return true;
        } catch (OutOfMemoryError heapIsFull) {
            MemoryShortage.ranOut();
            return false;
        }
    }

    /** Returns the count of each bin, or an empty array if nothing has been recorded. */
    public long[] snapshot() {
        AtomicLongArray current = counts;
        long[] copy = new long[current.length()];
        for (int bin = 0; bin < copy.length; bin++) {
            copy[bin] = current.get(bin);
        }
        return copy;
    }

    /** Returns what was recorded between two snapshots. */
    public static long[] difference(long[] later, long[] earlier) {
        long[] difference = later.clone();
        for (int bin = 0; bin < Math.min(later.length, earlier.length); bin++) {
            difference[bin] = Math.max(later[bin] - earlier[bin], 0);
        }
        return difference;
    }
}
