package io.heddle;

import org.jspecify.annotations.Nullable;

/**
 * Notes when elements arrive in a {@link SegmentList}, in an array beside a segment's slots, so that no element is
 * wrapped. A limit on waiting needs a stamp on every arrival, and statistics need one on a sample.
 *
 * <p>A producer stamps an empty slot just before it tries to fill it, so the filling publishes the stamp. One that
 * loses the slot may overwrite the winner's stamp, but with a time from when the slot was still empty.
 *
 * <p>The sample is every 2<sup>shift</sup>-th slot, from an offset that differs with the segment so as not to fall in
 * step with a pattern in the load. A stamp's lowest bits hold its shift, which gives the sample its weight.
 */
final class ArrivalTimes {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final long TAG_BITS = 0xF;
    private static final long UNSAMPLED_TAG = TAG_BITS;

    private final Parker parker;
    private final Sampler sampler;
    private volatile boolean stampsEveryArrival;
    private volatile @Nullable Histogram waits;

    ArrivalTimes(Parker parker) {
        this.parker = parker;
        sampler = new Sampler(parker.nanoTime());
    }

    void stampEveryArrival() {
        stampsEveryArrival = true;
    }

    /** Starts to record waits in the histogram, or stops if it is null. */
    void recordIn(@Nullable Histogram histogram) {
        waits = histogram;
    }

    private static boolean isSampled(Segment segment, int index, int shift) {
        int offset = (int) ((segment.start * GOLDEN_RATIO) >>> Integer.SIZE);
        return ((index ^ offset) & ((1 << shift) - 1)) == 0;
    }

    void arriving(Segment segment, int index) {
        int shift = sampler.shift();
        boolean sampled = waits != null && isSampled(segment, index, shift);
        if (sampled || stampsEveryArrival) {
            stamp(segment, index, sampled, shift);
        }
    }

    private void stamp(Segment segment, int index, boolean sampled, int shift) {
        long now = parker.nanoTime();
        if (segment.get(index) != null) {
            return;
        }
        if (sampled) {
            sampler.sampled(now);
            if (shift < segment.leastShift) {
                segment.leastShift = shift;
            }
        }
        segment.stamp(index, (now & ~TAG_BITS) | (sampled ? shift + 1 : UNSAMPLED_TAG));
    }

    /** Call this when an arrival has had to wake a consumer, which suggests that a flood is over. */
    void consumerWoken() {
        if (sampler.shift() > 0) {
            sampler.refresh(parker.nanoTime());
        }
    }

    void departed(Segment segment, int index) {
        Histogram histogram = waits;
        if (histogram != null && isSampled(segment, index, segment.leastShift)) {
            long stamp = segment.stampAt(index);
            long tag = stamp & TAG_BITS;
            if (tag != 0 && tag != UNSAMPLED_TAG) {
                histogram.record(parker.nanoTime() - stamp, 1 << (int) (tag - 1));
            }
        }
    }

    /** Returns how long the element in a slot has waited, or 0 if that is not known. */
    long waitedNanos(Segment segment, int index) {
        long stamp = segment.stampAt(index);
        return stamp == 0 ? 0 : parker.nanoTime() - stamp;
    }
}
