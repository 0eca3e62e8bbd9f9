package io.heddle.internal.lane;

import io.heddle.internal.sync.Parker;

/**
 * Remembers that the heap was full a moment ago. Each allocation that fails costs a whole garbage collection, so it is
 * quicker to do without for a while. A race between threads only moves the next attempt.
 */
final class MemoryShortage {
    private static final long REST_NANOS = 100_000_000;

    private volatile long since;
    private volatile boolean isRecent;

    void ranOut() {
        since = Parker.system.nanoTime();
        isRecent = true;
    }

    boolean isWorthAsking() {
        if (isRecent && Parker.system.nanoTime() - since >= REST_NANOS) {
            isRecent = false;
        }
        return !isRecent;
    }
}
