package io.heddle.internal.failure;

import io.heddle.internal.util.GuardedBy;

/**
 * One pool's share of the memory that unread failures may take up. All pools together get a sixth of the heap, and at
 * most 64 MB. A flood of failures in one pool must leave room for the others, so a pool may hold only a third as much
 * as is still free. One lock, the class's, guards the counts of all pools, so they always add up.
 */
final class FailureBudget {
    private static final long MOST_BYTES = 64L << 20;
    private static final int HEAP_DIVISOR = 6;
    private static final int SHARE_DIVISOR = 3;

    @GuardedBy("FailureBudget.class")
    private static long usedByAll;

    private final long total = Math.min(Runtime.getRuntime().maxMemory() / HEAP_DIVISOR, MOST_BYTES);

    @GuardedBy("FailureBudget.class")
    private long used;

    boolean hasRoomFor(long bytes) {
        synchronized (FailureBudget.class) {
            return used + bytes <= (total - usedByAll) / SHARE_DIVISOR;
        }
    }

    boolean tryTake(long bytes) {
        synchronized (FailureBudget.class) {
            if (!hasRoomFor(bytes)) {
                return false;
            }
            used += bytes;
            usedByAll += bytes;
            return true;
        }
    }

    void release(long bytes) {
        synchronized (FailureBudget.class) {
            used -= bytes;
            usedByAll -= bytes;
        }
    }
}
