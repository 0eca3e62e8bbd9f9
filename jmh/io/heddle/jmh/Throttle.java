package io.heddle.jmh;

import java.util.concurrent.CountDownLatch;

/**
 * Keeps a producer from outrunning a scheduler that {@linkplain Timers#defersWork defers its work}. That bounds the
 * memory that the backlog takes, and makes a score the rate that the scheduler can keep up.
 *
 * <p>After each window of timers the producer sends a marker, a timer that is due at once, and waits for the marker
 * before it. So it never waits while the background thread is less than a window behind.
 */
final class Throttle {
    private static final int WINDOW = 1 << 15;

    private final Timers timers;
    private CountDownLatch lastMarker = new CountDownLatch(0);
    private int leftInWindow = WINDOW;

    Throttle(Timers timers) {
        this.timers = timers;
    }

    void countTimer() throws InterruptedException {
        if (--leftInWindow == 0) {
            leftInWindow = WINDOW;
            if (timers.defersWork()) {
                CountDownLatch previous = lastMarker;
                lastMarker = sendMarker();
                previous.await();
            }
        }
    }

    /** Waits until the scheduler has dealt with everything that it was given. */
    void drain() throws InterruptedException {
        sendMarker().await();
    }

    private CountDownLatch sendMarker() {
        CountDownLatch marker = new CountDownLatch(1);
        // With no delay at all, a scheduler could run it without passing it through the backlog.
        timers.schedule(marker::countDown, 1);
        return marker;
    }
}
