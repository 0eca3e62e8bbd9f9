package io.heddle;

/**
 * Notes when elements arrive in a {@link SegmentList}, in an array beside a segment's slots, so that no element is
 * wrapped. A producer stamps a slot just before it tries to fill it, so the filling publishes the stamp. A producer
 * that loses the slot may overwrite the winner's stamp, but with a time that is almost the same.
 */
final class ArrivalTimes {
    private final Parker parker;
    private volatile boolean stampsEveryArrival;

    ArrivalTimes(Parker parker) {
        this.parker = parker;
    }

    void stampEveryArrival() {
        stampsEveryArrival = true;
    }

    void arriving(Segment segment, int index) {
        if (stampsEveryArrival && segment.get(index) == null) {
            segment.stamp(index, parker.nanoTime() | 1);
        }
    }

    /** Returns how long the element in a slot has waited, or 0 if that is not known. */
    long waitedNanos(Segment segment, int index) {
        long stamp = segment.stampAt(index);
        return stamp == 0 ? 0 : parker.nanoTime() - stamp;
    }
}
