package io.heddle.internal.failure;

import io.heddle.internal.util.Failures;
import io.heddle.internal.util.GuardedBy;
import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A line for the library's log. A logger may block, so a caller that must not hang can have another thread write it.
 * That thread sets {@code written} under this object's lock, on which the caller waits.
 */
final class LogLine implements Runnable {
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private final Level level;
    private final String message;
    private final @Nullable Throwable failure;

    @GuardedBy("this")
    private boolean written;

    LogLine(Level level, String message, @Nullable Throwable failure) {
        this.level = level;
        this.message = message;
        this.failure = failure;
    }

    /**
     * Has another thread write the line, because the logger may block. The JVM may be about to exit, so the caller waits
     * for that, though only for two seconds. If no thread is free, the caller returns at once and the line waits for
     * one. It is dropped if the wait list is too long, or if its thread cannot start.
     */
    void writeWithoutHanging(ThreadFactory threads) {
        if (ReportThreads.tryStart(this, threads)) {
            awaitWritten();
        } else {
            ReportThreads.startUnlessCrowded(new Deferred(this, threads));
        }
    }

    private record Deferred(LogLine line, ThreadFactory threads) implements ReportThreads.Reporter {
        @Override
        public void run() {
            line.run();
        }

        @Override
        public void hasNoThread() {
            // The line is lost. Writing it here could hang a thread that is terminating a pool.
        }
    }

    private synchronized void awaitWritten() {
        boolean interrupted = false;
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        for (long left = PATIENCE_NANOS; !written && left > 0; left = deadline - System.nanoTime()) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException stopping) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        try {
            Failures.log(level, message, failure);
        } finally {
            synchronized (this) {
                written = true;
                notifyAll();
            }
        }
    }
}
