package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A lock for sections that are nearly always a few instructions and that threads seldom meet at, where a monitor's two atomic operations would
 * be most of the cost. It keeps no list of waiters, so unlocking is one write and no wake-up can be lost: a thread that
 * finds it held tries a few times, and then between short parks, in case the holder has been descheduled.
 */
final class BriefLock {
    private static final VarHandle HELD = Handles.field(MethodHandles.lookup(), "held", boolean.class);
    private static final int SPINS = 128;

    private volatile boolean held;

    void lock() {
        if (!HELD.compareAndSet(this, false, true)) {
            lockContended();
        }
    }

    private void lockContended() {
        int spins = Parker.system.maySpin() ? SPINS : 0;
        boolean interrupted = false;
        while (held || !HELD.compareAndSet(this, false, true)) {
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

    void unlock() {
        held = false;
    }
}
