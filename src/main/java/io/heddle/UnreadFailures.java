package io.heddle;

import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The failures in one pool's futures that nobody has read. Most pools never have one, so the {@link FailureLedger} that
 * does the work is made for the first.
 *
 * <p>A task may fail because the heap is full. Such a failure cannot be entered in the ledger, but it is still counted,
 * which needs no memory. None of the classes involved has a static initializer, which one such error would break for
 * good.
 */
final class UnreadFailures {

    private static volatile boolean hasBeenUsed;

    private final Options options;

    /** Made with the pool, so that its threads take nothing from whoever fails first. Only a builder's pool has it. */
    private final @Nullable ThreadFactory threads;

    @GuardedBy("this")
    private @Nullable FailureLedger ledger;

    @GuardedBy("this")
    private int notEntered;

    UnreadFailures(Options options) {
        this.options = options;
        String name = options.name();
        threads = name == null ? null : new NamedThreadFactory(name, true);
    }

    /** Notes an unread failure, and never throws. Returns null if it could only be counted. */
    FailureLedger.@Nullable Entry add(Future<?> future, Throwable failure) {
        try {
            StackRoom.require();
            if (!hasBeenUsed) {
                // The JDK's classes do have initializers, so they must not be first used while the heap is full.
                HeapRoom.require();
            }
            FailureLedger.Entry entry = ledger().add(future, failure);
            hasBeenUsed = true;
            return entry;
        } catch (Throwable noRoom) {
            synchronized (this) {
                notEntered++;
            }
            return null;
        }
    }

    /** Forgets a failure that has been read. Call this at most once with each result of {@link #add}. */
    void remove(FailureLedger.@Nullable Entry entry) {
        if (entry != null) {
            entry.remove();
        } else {
            synchronized (this) {
                notEntered--;
            }
        }
    }

    private synchronized FailureLedger ledger() {
        if (ledger == null) {
            if (threads == null) {
                throw new IllegalStateException("Only a pool from a builder follows its failures");
            }
            ledger = new FailureLedger(options, threads);
        }
        return ledger;
    }

    /** Called once, on the thread that terminates the pool, before anyone can see that it has terminated. */
    void poolTerminated() {
        long others;
        synchronized (this) {
            if (ledger == null && notEntered == 0) {
                return;
            }
            others = notEntered;
        }
        try {
            FailureLedger.Summary summary = ledger().sumUpAtTermination();
            long unread = summary.count() + others;
            if (unread > 0 && threads != null) {
                String message = options.title() + " has terminated with " + unread
                        + (unread == 1 ? " failed task whose future" : " failed tasks whose futures")
                        + " nobody has read";
                new LogLine(Level.WARNING, message, summary.example()).writeWithoutHanging(threads);
            }
        } catch (VirtualMachineError noRoom) {
            // The pool has to terminate all the same, and without memory or stack there is no way to say more.
        }
    }
}
