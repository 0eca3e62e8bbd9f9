package io.heddle.internal.deadline;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs the user's code that a missed deadline sets off, away from the thread that watches the deadlines.
 *
 * <p>A notice that blocks must not delay the next. So each goes to a thread that is free within a moment, or else to a
 * new one. Only when very many are blocked does the caller run the notice itself, which keeps their number bounded.
 */
final class Notifiers {
    private static final int MOST_THREADS = 256;
    private static final long HAND_OFF_MILLIS = 1;
    private static final long KEEP_ALIVE_MILLIS = 200;

    /** How long termination waits for a notice, which may be blocked, or may itself be waiting for termination. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private final AtomicInteger pending = new AtomicInteger();
    private final ThreadPoolExecutor threads;

    Notifiers(ThreadFactory factory) {
        threads = new ThreadPoolExecutor(
                0, MOST_THREADS, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS, new PatientHandOff(), factory);
    }

    void run(Runnable notice) {
        Runnable counted = () -> {
            try {
                notice.run();
            } finally {
                release();
            }
        };
        hold();
        try {
            threads.execute(counted);
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            counted.run();
        }
    }

    /** Makes {@link #awaitAll} wait until the matching {@link #release}. */
    void hold() {
        pending.incrementAndGet();
    }

    void release() {
        pending.decrementAndGet();
    }

    boolean isBusy() {
        return pending.get() > 0;
    }

    /** The threads are daemons, so a program that exits once its pool has terminated would lose what they have left. */
    void awaitAll() {
        long deadline = Parker.system.deadline(PATIENCE_NANOS);
        while (pending.get() > 0 && Parker.system.remaining(PATIENCE_NANOS, deadline) > 0) {
            Parker.system.parkKeepingInterrupt(this, ShortPark.LATE_NANOS);
        }
    }

    /** Without the brief wait, a burst of quick notices would start a thread for nearly each. */
    @SuppressWarnings("serial") // Never serialized.
    private static final class PatientHandOff extends SynchronousQueue<Runnable> {
        @Override
        public boolean offer(Runnable notice) {
            try {
                return offer(notice, HAND_OFF_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
