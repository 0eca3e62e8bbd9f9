package io.heddle;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Has each {@link FailureLedger} that is not empty swept after every garbage collection. It learns of a collection by
 * giving the cleaner an object that nothing refers to, and does so only while there is such a ledger.
 *
 * <p>It asks for the next notice before it sweeps, so a future is either found gone by this sweep or collected after
 * that request.
 */
final class FailureSweeper implements Runnable {
    private static final long RETRY_NANOS = 100_000_000;

    @GuardedBy("FailureSweeper.class")
    private static @Nullable Set<FailureLedger> ledgers;

    @GuardedBy("FailureSweeper.class")
    private static boolean awaitsCollection;

    private FailureSweeper() {}

    static synchronized void add(FailureLedger ledger) {
        awaitCollection();
        if (ledgers == null) {
            ledgers = new LinkedHashSet<>();
        }
        ledgers.add(ledger);
    }

    static synchronized void remove(FailureLedger ledger) {
        if (ledgers != null && ledgers.remove(ledger) && ledgers.isEmpty()) {
            // The set's table never shrinks.
            ledgers = null;
        }
    }

    private static synchronized void awaitCollection() {
        if (!awaitsCollection) {
            Cleanups.afterNextCollection(new FailureSweeper());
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
                // Giving up could mean that no notice ever comes again.
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    static void sweepAll(long now) {
        FailureLedger[] toSweep;
        synchronized (FailureSweeper.class) {
            if (ledgers == null) {
                return;
            }
            awaitCollection();
            toSweep = ledgers.toArray(new FailureLedger[0]);
        }
        for (FailureLedger ledger : toSweep) {
            ledger.sweep(now);
        }
    }
}
