package io.heddle.soak;

import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** A task, and its line in the {@link Ledger}. A second fate is a fault at the moment that it happens. */
class Ticket implements Runnable {
    private static final AtomicReferenceFieldUpdater<Ticket, Fate> FATE =
            AtomicReferenceFieldUpdater.newUpdater(Ticket.class, Fate.class, "fate");

    private final Ledger ledger;
    private final Runnable work;
    private volatile Fate fate;

    /** Null if the task was given to {@code execute}. */
    volatile Future<?> future;

    /** Set before the attempt. A task that has just started runs on, even though the attempt succeeds. */
    volatile boolean cancelRequested;

    Ticket(Ledger ledger, Runnable work) {
        this.ledger = ledger;
        this.work = work;
    }

    Fate fate() {
        return fate;
    }

    void meet(Fate met) {
        if (!FATE.compareAndSet(this, null, met)) {
            ledger.fault(new AssertionError("A task met two fates: " + fate + " and " + met));
        }
    }

    @Override
    public void run() {
        meet(Fate.RAN);
        work.run();
    }

    /** For the queues that put their tasks in order. */
    static final class Ranked extends Ticket implements Delayed {
        private final long due;

        Ranked(Ledger ledger, Runnable work, long delayNanos) {
            super(ledger, work);
            due = System.nanoTime() + delayNanos;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(due - ((Ranked) other).due);
        }
    }
}
