package io.heddle.internal.failure;

import io.heddle.internal.util.GuardedBy;
import io.heddle.internal.util.SharedCleaner;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps each non-empty {@link FailureLedger} after every garbage collection. It learns of a collection by registering
 * an unreachable object with the cleaner, and does so only while there is such a ledger.
 *
 * <p>No collected future is missed, because it registers for the next collection before it sweeps. A future is either
 * found gone by this sweep, or collected after that registration. The class's lock guards the set of ledgers, and is
 * not held during a sweep.
 */
public final class FailureSweeper implements Runnable {
    /** A ledger, as the sweeper sees it. */
    interface Sweepable {
        void sweep(long now);
    }

    private static final long RETRY_NANOS = 100_000_000;

    @GuardedBy("FailureSweeper.class")
    private static @Nullable Set<Sweepable> ledgers;

    @GuardedBy("FailureSweeper.class")
    private static boolean awaitsCollection;

    private FailureSweeper() {}

    static synchronized void add(Sweepable ledger) {
        awaitCollection();
        if (ledgers == null) {
            ledgers = new LinkedHashSet<>();
        }
        ledgers.add(ledger);
    }

    static synchronized void remove(Sweepable ledger) {
        if (ledgers != null && ledgers.remove(ledger) && ledgers.isEmpty()) {
            // The set's table never shrinks.
            ledgers = null;
        }
    }

    private static synchronized void awaitCollection() {
        if (!awaitsCollection) {
            SharedCleaner.afterNextCollection(new FailureSweeper());
            awaitsCollection = true;
        }
    }

    @Override
    public void run() {
        synchronized (FailureSweeper.class) {
            awaitsCollection = false;
        }
        while (true) {
            try {
                sweepAll(System.nanoTime());
                return;
            } catch (OutOfMemoryError heapIsFull) {
                // Giving up could leave nothing registered with the cleaner, and no sweep would ever run again.
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    public static void sweepAll(long now) {
        Sweepable[] toSweep;
        synchronized (FailureSweeper.class) {
            if (ledgers == null) {
                return;
            }
            awaitCollection();
            toSweep = ledgers.toArray(new Sweepable[0]);
        }
        for (Sweepable ledger : toSweep) {
            ledger.sweep(now);
        }
    }
}
