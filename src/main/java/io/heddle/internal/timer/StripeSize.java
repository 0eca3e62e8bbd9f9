package io.heddle.internal.timer;

import io.heddle.internal.sync.PaddedLong;

/** The number of timers in one stripe. It changes under the stripe's lock, and is padded against false sharing. */
final class StripeSize {
    private final PaddedLong count = new PaddedLong();

    StripeSize() {
        // The first access allocates, which must not happen halfway through adding a timer.
        add(0);
    }

    /** Exact under the lock. Without it, a recent value. */
    long get() {
        // Opaque, and pairs with nothing: a reader that needs more takes the lock.
        return count.getOpaque();
    }

    void add(int change) {
        // Opaque, and pairs with nothing: the lock orders the writers.
        count.setOpaque(count.getOpaque() + change);
    }
}
