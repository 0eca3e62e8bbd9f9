package io.heddle.soak;

import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The fates of one pool's tasks. Any thread may report to it, and one thread audits it. */
final class Ledger implements Thread.UncaughtExceptionHandler {
    private static final long POLL_NANOS = 20_000;

    private final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
    private final Queue<List<Ticket>> pages = new ConcurrentLinkedQueue<>();
    private final Set<Runnable> handedBackFutures = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Tally tally;
    private final Duration patience;
    private volatile boolean dropsAreExpected;

    Ledger(Tally tally, Duration patience) {
        this.tally = tally;
        this.patience = patience;
    }

    void fault(Throwable fault) {
        faults.add(fault);
    }

    /** Takes a failure that reached a handler or a listener. */
    void observe(Throwable failure) {
        if (!(failure instanceof Planted)) {
            fault(failure);
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        observe(failure);
    }

    /** Lets the pool cancel futures of its own accord from now on. */
    void expectDrops() {
        dropsAreExpected = true;
    }

    /** Enters tasks whose submission is over. */
    void enter(List<Ticket> page) {
        pages.add(page);
    }

    /** Must happen before the next audit. */
    void handedBack(List<Runnable> tasks) {
        for (Runnable task : tasks) {
            if (task instanceof Ticket ticket) {
                ticket.meet(Fate.HANDED_BACK);
            } else if (!handedBackFutures.add(task)) {
                fault(new AssertionError("A task was handed back twice: " + task));
            }
        }
    }

    /** Waits, without touching the pool, until every task entered so far has met its fate. */
    void audit() {
        for (List<Ticket> page = pages.poll(); page != null; page = pages.poll()) {
            for (Ticket ticket : page) {
                if (!isSettled(ticket)) {
                    await("A task was lost or stranded, or its future hangs", () -> isSettled(ticket));
                }
                tally.count(ticket.fate() == null ? Fate.CANCELLED : ticket.fate());
            }
        }
        // A future that was cancelled and audited earlier may have stayed in the queue.
        if (!handedBackFutures.stream().allMatch(task -> ((Future<?>) task).isCancelled())) {
            fault(new AssertionError("A task that was never accepted was handed back"));
        }
        throwFirstFault();
    }

    private boolean isSettled(Ticket ticket) {
        Future<?> future = ticket.future;
        if (future == null) {
            return ticket.fate() != null;
        }
        if (future instanceof Runnable entry && handedBackFutures.remove(entry)) {
            ticket.meet(Fate.HANDED_BACK);
            return true;
        }
        if (!future.isDone()) {
            return ticket.fate() == Fate.REMOVED;
        }
        if (!future.isCancelled()) {
            checkOutcome(ticket, future);
        } else if (!ticket.cancelRequested) {
            if (!dropsAreExpected) {
                fault(new AssertionError("The pool cancelled a task for no reason"));
            }
            ticket.meet(Fate.DROPPED);
        }
        return true;
    }

    private void checkOutcome(Ticket ticket, Future<?> future) {
        if (ticket.fate() != Fate.RAN) {
            fault(new AssertionError("A future completed, but its task's fate is " + ticket.fate()));
        }
        try {
            future.get();
        } catch (ExecutionException failed) {
            observe(failed.getCause());
        } catch (InterruptedException interrupt) {
            fault(interrupt);
        }
    }

    void await(String otherwise, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            throwFirstFault();
            if (System.nanoTime() - start > patience.toNanos()) {
                throw new AssertionError(otherwise);
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private void throwFirstFault() {
        Throwable first = faults.peek();
        if (first != null) {
            throw new AssertionError(first.toString(), first);
        }
    }
}
