package io.heddle.internal.sync;

import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that can be taken while the heap is full. Waiting for a {@link ReentrantLock} allocates a queue node, and on
 * Java 17 throws {@link OutOfMemoryError} if that fails. This lock then polls with {@code tryLock} instead.
 */
@SuppressWarnings("serial") // Never serialized.
public final class HeapSafeLock extends ReentrantLock {
    private static final long RETRY_NANOS = 100_000;

    private final Parker parker = Parker.system;

    @Override
    @SuppressWarnings("LockNotBeforeTry") // The caller unlocks.
    public void lock() {
        try {
            super.lock();
        } catch (OutOfMemoryError noPlaceInLine) {
            while (!tryLock()) {
                parker.parkKeepingInterrupt(this, RETRY_NANOS);
            }
        }
    }
}
