package io.heddle.internal.sync;

import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that can be taken while the heap is full. A thread that has to wait for a {@link ReentrantLock} needs memory
 * for its place in line, and on Java 17 it gets an {@link OutOfMemoryError} if there is none. This one then polls.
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
