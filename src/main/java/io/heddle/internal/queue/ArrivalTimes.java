package io.heddle.internal.queue;

import io.heddle.internal.measure.Histogram;
import io.heddle.internal.measure.Sampler;
import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/**
 * Records when elements arrive in a {@link SegmentList}. The timestamps sit in an array beside a segment's slots, so no
 * element needs a wrapper. A limit on queue wait needs a timestamp for every arrival, while statistics need only a
 * sample.
 *
 * <p>A producer stamps an empty slot just before it tries to fill it, so the compare-and-set that fills the slot also
 * publishes the stamp. A producer that loses that race may overwrite the winner's stamp. That is harmless, because its
 * time also dates from when the slot was empty.
 *
 * <p>One slot in 2<sup>shift</sup> is sampled. The shift changes with the load, so each stamp keeps it in its lowest
 * bits, and the consumer can tell how many elements the sample stands for.
 */
public final class ArrivalTimes {
    private static final long TAG_BITS = 0xF;
    private static final long UNSAMPLED_TAG = TAG_BITS;

    private final Parker parker;
    private final Sampler sampler;
    private volatile boolean stampsEveryArrival;
    private volatile boolean stampsASample;
    private volatile @Nullable Histogram waits;

    /** Selects the arrivals that get a stamp. It is derived from the fields above, so that a producer reads only this. */
    private volatile int stampMask = Segment.NO_SLOTS;

    /** The next of those that share these settings. */
    private volatile @Nullable ArrivalTimes sibling;

    public ArrivalTimes(Parker parker) {
        this.parker = parker;
        sampler = new Sampler(parker.nanoTime());
    }

    /** Returns one for another list, which follows this one's settings, and shares no word that arrivals write. */
    public synchronized ArrivalTimes newSibling() {
        var newest = new ArrivalTimes(parker);
        newest.follow(this);
        newest.sibling = sibling;
        sibling = newest;
        return newest;
    }

    private void follow(ArrivalTimes first) {
        stampsEveryArrival = first.stampsEveryArrival;
        stampsASample = first.stampsASample;
        waits = first.waits;
        deriveStampMask();
    }

    private void applySettings() {
        for (ArrivalTimes each = this; each != null; each = each.sibling) {
            each.follow(this);
        }
    }

    public synchronized void stampEveryArrival() {
        stampsEveryArrival = true;
        applySettings();
    }

    /** Stamps a sample of the arrivals even while no waits are recorded, so that the age of the oldest is known. */
    public synchronized void stampASample() {
        stampsASample = true;
        applySettings();
    }

    /** Starts to record waits in the histogram, or stops if it is null. */
    public synchronized void recordIn(@Nullable Histogram histogram) {
        waits = histogram;
        applySettings();
    }

    /** Repeats until the mask is current, since another thread may overwrite it with one derived earlier. */
    private void deriveStampMask() {
        while (true) {
            int mask = stampsEveryArrival
                    ? 0
                    : waits == null && !stampsASample ? Segment.NO_SLOTS : (1 << sampler.shift()) - 1;
            if (mask == stampMask) {
                return;
            }
            stampMask = mask;
        }
    }

    void arriving(Segment segment, int index) {
        int mask = stampMask;
        if (segment.selects(mask, index)) {
            stamp(segment, index, stampsEveryArrival ? (1 << sampler.shift()) - 1 : mask);
        }
    }

    private void stamp(Segment segment, int index, int sampleMask) {
        long now = parker.nanoTime();
        if (segment.get(index) != null) {
            return;
        }
        boolean isSelected = segment.selects(sampleMask, index);
        if (isSelected) {
            sampler.sampled(now);
            deriveStampMask();
        }
        boolean sampled = isSelected && waits != null;
        if (sampled && sampleMask < segment.sampleMask) {
            segment.sampleMask = sampleMask;
        }
        segment.stamp(index, (now & ~TAG_BITS) | (sampled ? Integer.bitCount(sampleMask) + 1 : UNSAMPLED_TAG));
    }

    /** Call this when an arrival has had to wake a consumer. The load has probably eased, so sampling can be denser. */
    public void consumerWoken() {
        if (sampler.shift() > 0) {
            sampler.refresh(parker.nanoTime());
            deriveStampMask();
        }
    }

    void departed(Segment segment, int index) {
        if (segment.selects(segment.sampleMask, index)) {
            try {
                recordWait(segment.stampAt(index));
            } catch (OutOfMemoryError sampleLost) {
                // The consumer has already taken the element, and would lose it if this threw.
            }
        }
    }

    private void recordWait(long stamp) {
        Histogram histogram = waits;
        long tag = stamp & TAG_BITS;
        if (histogram != null && tag != 0 && tag != UNSAMPLED_TAG) {
            histogram.record(parker.nanoTime() - stamp, 1 << (int) (tag - 1));
        }
    }

    /** Records a wait that the caller has timed itself, as a sample that stands for so many elements. It never throws. */
    public void record(long nanos, int weight) {
        Histogram histogram = waits;
        try {
            if (histogram != null) {
                histogram.record(nanos, weight);
            }
        } catch (OutOfMemoryError sampleLost) {
            // The caller has taken an element, and would lose it if this threw.
        }
    }

    /** Stamps an element that the sample has left out, so that its wait is known from now on. */
    void stampLate(Segment segment, int index) {
        segment.stamp(index, parker.nanoTime() | UNSAMPLED_TAG);
    }

    /** Returns how long the element in a slot has waited, or 0 if that is not known. */
    long waitedNanos(Segment segment, int index) {
        long stamp = segment.stampAt(index);
        return stamp == 0 ? 0 : parker.nanoTime() - stamp;
    }

    /** Returns the first stamp of an element from this slot on, or else the time now. */
    long firstStampFrom(Segment segment, int firstIndex) {
        for (int index = firstIndex; index < segment.length() && segment.get(index) != null; index++) {
            long stamp = Segment.isElement(segment.get(index)) ? segment.stampAt(index) : 0;
            if (stamp != 0) {
                return stamp;
            }
        }
        return parker.nanoTime();
    }
}
