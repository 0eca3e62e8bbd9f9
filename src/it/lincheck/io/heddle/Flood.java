package io.heddle;

import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.SegmentWorkQueue;

/**
 * A queue that seems flooded to the first two consumers that glance at it. A consumer asks whether it may spin and then
 * reads the clock, and during that reading a burst of elements leaves, as if other consumers had taken them.
 */
final class Flood extends SpinningParker {
    private static final int BURST = 8;
    private static final int BURSTS = 2;
    private static final int SEGMENT_LENGTH = 32;

    private final SegmentQueue<Runnable> queue = new SegmentQueue<>(Integer.MAX_VALUE, SEGMENT_LENGTH, this);

    private int burstsLeft = BURSTS;
    private boolean glancing;
    private boolean watched;
    private boolean sleptBesideElements;

    /** The bursts leave this many elements for the scenario's own consumers. */
    Flood(int spare) {
        addAtOnce(BURSTS * BURST + spare);
    }

    private void addAtOnce(int elements) {
        for (int added = 0; added < elements; added++) {
            queue.add(() -> {});
        }
    }

    /** Like {@link #addAtOnce}, one step for Lincheck. That is safe because the elements fit in one segment, so no lock is needed. */
    void takeAtOnce(int elements) {
        for (int taken = 0; taken < elements; taken++) {
            queue.remove();
        }
    }

    /** Unlike the queue's own {@code take}, this glances after the first race that it loses. */
    void takeAsAWorker() throws InterruptedException {
        new SegmentWorkQueue(queue, queue, 1).newTaker().take();
    }

    @Override
    public boolean maySpin() {
        glancing = true;
        return true;
    }

    @Override
    public long nanoTime() {
        if (claimBurst()) {
            takeAtOnce(BURST);
        }
        return super.nanoTime();
    }

    private synchronized boolean claimBurst() {
        boolean claimed = glancing && burstsLeft > 0;
        glancing = false;
        burstsLeft -= claimed ? 1 : 0;
        return claimed;
    }

    @Override
    public void park(Object blocker, long nanos) {
        if (nanos != FOREVER) {
            watched = true;
        } else if (!queue.isEmpty()) {
            sleptBesideElements = true;
        }
        super.park(blocker, nanos);
    }

    String pathTaken() {
        return sleptBesideElements ? "one watched and one slept" : watched ? "one watched" : "no race was lost";
    }
}
