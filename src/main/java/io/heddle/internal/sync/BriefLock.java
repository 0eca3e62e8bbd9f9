package io.heddle.internal.sync;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A lock for sections that are nearly always a few instructions and that threads seldom meet at, where a monitor's two atomic operations would
 * be most of the cost. It keeps no list of waiters, so unlocking is one write and no wake-up can be lost: a thread that
 * finds it held tries a few times, and then between short parks, in case the holder has been descheduled.
 *
 * <p>It is an {@link AtomicInteger} because a {@code VarHandle} needs memory on first use, which may come on a full heap.
 */
@SuppressWarnings("serial") // Never serialized.
public final class BriefLock extends AtomicInteger {
    private static final int FREE = 0;
    private static final int HELD = 1;
    private static final int SPINS = 128;

    public void lock() {
        if (!compareAndSet(FREE, HELD)) {
            lockContended();
        }
    }

    private void lockContended() {
        int spins = maySpin() ? SPINS : 0;
        boolean interrupted = false;
        while (get() == HELD || !compareAndSet(FREE, HELD)) {
            if (spins > 0) {
                spins--;
                Thread.onSpinWait();
            } else {
                // A park returns at once while the interrupt is set.
                interrupted |= Thread.interrupted();
                Parker.system.park(this, ShortPark.REQUESTED_NANOS);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean maySpin() {
        try {
            return Parker.system.maySpin();
        } catch (VirtualMachineError heapIsFull) {
            return false;
        }
    }

    public void unlock() {
        set(FREE);
    }
}
