package io.heddle.internal.util;

/**
 * Remembers that the heap was full a moment ago. Each allocation that fails costs whole garbage collections, so code that
 * can do without the memory must not ask again for each task. All such code shares one rest, or else each failure
 * would use up the rests of the others. A race between threads only moves the next attempt.
 */
public final class MemoryShortage {
    private static final long REST_NANOS = 100_000_000;

    // The clock is read once here, since its first use from a class may need memory.
    private static volatile long since = System.nanoTime();
    private static volatile boolean isRecent;

    private MemoryShortage() {}

    public static void ranOut() {
        since = System.nanoTime();
        isRecent = true;
    }

    public static boolean isWorthAsking() {
        if (isRecent && System.nanoTime() - since >= REST_NANOS) {
            isRecent = false;
        }
        return !isRecent;
    }
}
