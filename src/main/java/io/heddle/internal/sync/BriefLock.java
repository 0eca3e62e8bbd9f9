package io.heddle.internal.sync;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A lock for critical sections that are nearly always a few instructions long and seldom contended, where a monitor's
 * two atomic operations would be most of the cost. It keeps no list of waiters, so unlocking is one volatile write and
 * no wake-up can be lost. A thread that finds it held spins briefly, and then retries between short parks, in case the
 * holder has been descheduled.
 *
 * <p>It extends {@link AtomicInteger} because a {@code VarHandle} allocates on first use, when the heap may be full.
 */
@SuppressWarnings("serial") // Never serialized.
public class BriefLock extends AtomicInteger {
    private static final int FREE = 0;
    private static final int HELD = 1;
    private static final int SPINS = 128;

    public BriefLock() {}

    /** Makes a lock that its maker may hold from the start, which saves an atomic operation. */
    protected BriefLock(boolean held) {
        // Plain, and pairs with nothing: whatever publishes this object publishes the value.
        setPlain(held ? HELD : FREE);
    }

    public final void lock() {
        if (!compareAndSet(FREE, HELD)) {
            lockContended();
        }
    }

    private void lockContended() {
        int spins = Parker.system.maySpinIfKnown() ? SPINS : 0;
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

    public final void unlock() {
        set(FREE);
    }
}
