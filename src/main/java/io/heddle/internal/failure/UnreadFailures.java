package io.heddle.internal.failure;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.GuardedBy;
import io.heddle.internal.util.HeapRoom;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The failures in one pool's futures that nobody has read. Most pools never have one, so the {@link FailureLedger} that
 * does the work is made at the first failure, under this object's lock.
 *
 * <p>A task may fail because the heap is full. Such a failure cannot be recorded in the ledger, but it is still
 * counted, which needs no memory. A static initializer that ran out of memory would leave its class unusable for good,
 * so none of the classes involved has one.
 */
public final class UnreadFailures implements PoolListener {

    private static volatile boolean hasBeenUsed;

    private final String title;
    private final FailureHandler handler;

    /** Made with the pool, so that report threads inherit nothing from the thread whose task happens to fail first. */
    private final ThreadFactory threads;

    @GuardedBy("this")
    private @Nullable FailureLedger ledger;

    @GuardedBy("this")
    private int notRecorded;

    public UnreadFailures(HelperThreads helpers, FailureHandler handler) {
        title = Text.title(helpers.poolName());
        this.handler = handler;
        threads = helpers.plain();
    }

    public FailureHandler handler() {
        return handler;
    }

    /** Notes an unread failure, and never throws. Returns null if it could only be counted. */
    public FailureLedger.@Nullable Entry add(Future<?> future, Throwable failure) {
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
                notRecorded++;
            }
            return null;
        }
    }

    /** Forgets a failure that has been read. Call this at most once with each result of {@link #add}. */
    public void remove(FailureLedger.@Nullable Entry entry) {
        if (entry != null) {
            entry.remove();
        } else {
            synchronized (this) {
                notRecorded--;
            }
        }
    }

    private synchronized FailureLedger ledger() {
        if (ledger == null) {
            ledger = new FailureLedger(title, handler, threads);
        }
        return ledger;
    }

    @Override
    public void poolTerminated() {
        long others;
        synchronized (this) {
            if (ledger == null && notRecorded == 0) {
                return;
            }
            others = notRecorded;
        }
        try {
            FailureSummary summary = ledger().sumUpAtTermination();
            long unread = summary.count() + others;
            if (unread > 0) {
                String message = title + " has terminated with " + unread
                        + (unread == 1 ? " failed task whose future" : " failed tasks whose futures")
                        + " nobody has read";
                new LogLine(Level.WARNING, message, summary.example()).writeWithoutHanging(threads);
            }
        } catch (VirtualMachineError noRoom) {
            // The pool has to terminate all the same, and without memory or stack there is no way to say more.
        }
    }
}
