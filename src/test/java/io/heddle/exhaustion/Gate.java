package io.heddle.exhaustion;

import java.util.concurrent.locks.LockSupport;

/** Keeps workers inside their tasks. Unlike a latch, it needs no memory to wait or to open. */
final class Gate {
    private boolean open;
    private long lagNanos;

    void pass() {
        long lag = awaitOpening();
        if (lag > 0) {
            LockSupport.parkNanos(lag);
        }
    }

    private synchronized long awaitOpening() {
        while (!open) {
            try {
                wait();
            } catch (InterruptedException | OutOfMemoryError interrupted) {
                // In a full heap, an interrupt shows as the failure to make its exception.
                continue;
            }
        }
        return lagNanos;
    }

    void open() {
        openAfter(0);
    }

    /** Returns at once. The workers leave later, which gives the caller time to begin a wait for them. */
    synchronized void openAfter(long nanos) {
        lagNanos = nanos;
        open = true;
        notifyAll();
    }
}
