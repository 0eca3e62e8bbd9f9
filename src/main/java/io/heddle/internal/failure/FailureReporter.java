package io.heddle.internal.failure;

import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.GuardedBy;
import java.lang.System.Logger.Level;
import java.util.LinkedList;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Passes the failures that can no longer be read to one pool's listener, or to the log if it has none. Either may
 * block, so they are called with no lock held, on a separate thread that exists only while there is something to
 * report.
 *
 * <p>{@code active} is true from the request for a thread until that thread has seen, under the lock, that nothing is
 * left. So there is at most one thread, and it misses nothing. If it cannot start, the next garbage collection tries
 * again.
 */
final class FailureReporter implements ReportThreads.Reporter {
    private static final int MOST_LOGGED_IN_A_MINUTE = 1_000;
    private static final long MINUTE_NANOS = 60_000_000_000L;
    private static final long NANOS_BETWEEN_SUMMARIES = 1_000_000_000;

    private final String title;
    private final FailureHandler handler;
    private final ThreadFactory threads;
    private final FailureBudget budget;

    @GuardedBy("this")
    @SuppressWarnings("JdkObsolete") // An ArrayDeque that fails to grow loses its elements.
    private final Queue<HeldFailure> pending = new LinkedList<>();

    /** The failures that only a summary will mention. */
    @GuardedBy("this")
    private long omitted;

    @GuardedBy("this")
    private boolean active;

    @GuardedBy("this")
    private long nextSummaryTime = System.nanoTime();

    @GuardedBy("this")
    private long minuteStart = System.nanoTime();

    @GuardedBy("this")
    private int loggedThisMinute;

    FailureReporter(String title, FailureHandler handler, ThreadFactory threads, FailureBudget budget) {
        this.title = title;
        this.handler = handler;
        this.threads = threads;
        this.budget = budget;
    }

    @Override
    public ThreadFactory threads() {
        return threads;
    }

    /** Takes over a failure, and its share of the budget. */
    synchronized void add(HeldFailure failure) {
        if (handler.hasListener() || mayLogAnother()) {
            pending.add(failure);
        } else {
            budget.release(failure.bytes());
            omitted++;
        }
    }

    @GuardedBy("this")
    private boolean mayLogAnother() {
        long now = System.nanoTime();
        if (now - minuteStart >= MINUTE_NANOS) {
            minuteStart = now;
            loggedThisMinute = 0;
        }
        if (loggedThisMinute == MOST_LOGGED_IN_A_MINUTE) {
            return false;
        }
        loggedThisMinute++;
        return true;
    }

    synchronized void addOmitted(long count) {
        omitted += count;
    }

    synchronized boolean isEmpty() {
        return pending.isEmpty() && omitted == 0;
    }

    /** Sums up what has not been reported yet. The omitted failures are then the caller's to mention. */
    synchronized FailureSummary sumUp() {
        HeldFailure first = pending.peek();
        var summary = new FailureSummary(pending.size() + omitted, first == null ? null : first.get());
        omitted = 0;
        notifyAll();
        return summary;
    }

    /** Wakes or starts the reporting thread, if there is anything to report. */
    void wake() {
        synchronized (this) {
            notifyAll();
            if (active || isEmpty()) {
                return;
            }
            active = true;
        }
        try {
            ReportThreads.start(this);
        } catch (OutOfMemoryError noPlaceInLine) {
            hasNoThread();
        }
    }

    @Override
    public synchronized void hasNoThread() {
        active = false;
    }

    @Override
    public void run() {
        try {
            while (awaitWork()) {
                logSummaryIfDue();
                reportNext();
            }
        } catch (Throwable noMemory) {
            // What the listener or the logger throws does not get this far. The next collection starts another thread.
            hasNoThread();
        }
    }

    /** Returns false, and gives up being the reporter's thread, if there is nothing left to report. */
    private synchronized boolean awaitWork() {
        while (pending.isEmpty() && omitted > 0 && nextSummaryTime - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, nextSummaryTime - System.nanoTime());
            } catch (InterruptedException ignored) {
                // The thread ends by itself once the summary is out.
            }
        }
        active = !isEmpty();
        return active;
    }

    private void logSummaryIfDue() {
        LogLine summary;
        synchronized (this) {
            long now = System.nanoTime();
            if (omitted == 0 || nextSummaryTime - now > 0) {
                return;
            }
            String message = title + " ran " + omitted
                    + " more tasks that failed, and nobody read their futures. They were too many to report one by one";
            summary = new LogLine(Level.ERROR, message, null);
            omitted = 0;
            nextSummaryTime = now + NANOS_BETWEEN_SUMMARIES;
        }
        summary.run();
    }

    private void reportNext() {
        Throwable failure = takeNext();
        if (failure == null) {
            return;
        }
        if (handler.hasListener()) {
            handler.report(failure);
        } else {
            Failures.log(Level.ERROR, title + " ran a task that failed, and nobody read its future", failure);
        }
        // An interrupt that one call of the listener leaves behind must not disturb the next.
        Thread.interrupted();
    }

    private synchronized @Nullable Throwable takeNext() {
        HeldFailure next = pending.poll();
        if (next == null) {
            return null;
        }
        budget.release(next.bytes());
        return next.get();
    }
}
