package io.heddle.internal.engine;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A pool's run state and its worker count, kept in one atomic word so that they change together. That is what makes
 * "add a worker only while running" and "terminate only with no workers" single steps.
 *
 * <p>The state only moves forward:
 *
 * <pre>
 * RUNNING --shutDown--&gt; SHUTDOWN --stop--&gt; STOP --tryTidy--&gt; TIDYING --terminate--&gt; TERMINATED
 *    '-------------stop------|--------------^                   ^
 *                            '-------------tryTidy--------------'
 * </pre>
 *
 * The count is of <em>places</em>: workers that are running or about to start. A place is reserved before its thread is
 * made, so that concurrent submitters cannot exceed a limit, and stays reserved while a thread that failed is replaced.
 */
public final class PoolState {
    /** Accepts tasks. */
    private static final long RUNNING = 0;

    /** Runs the backlog, and accepts nothing new. */
    private static final long SHUTDOWN = 1L << Integer.SIZE;

    /** Interrupts running tasks, and starts no queued one. */
    private static final long STOP = 2L << Integer.SIZE;

    /** Has no workers, and is running the {@code terminated} hook. */
    private static final long TIDYING = 3L << Integer.SIZE;

    private static final long TERMINATED = 4L << Integer.SIZE;

    /** The run state in the high half, and the count in the low half. So a later state always compares greater. */
    private final AtomicLong word = new AtomicLong(RUNNING);

    public int workerCount() {
        return (int) word.get();
    }

    public boolean isRunning() {
        return word.get() < SHUTDOWN;
    }

    /** Tells whether queued tasks may still run, and there are no more workers than this. */
    boolean runsBacklogWithAtMost(int workers) {
        long current = word.get();
        return current < STOP && (int) current <= workers;
    }

    public boolean isStopped() {
        return word.get() >= STOP;
    }

    public boolean isTerminated() {
        return word.get() >= TERMINATED;
    }

    /**
     * Reserves a place if there are fewer than {@code limit}. After {@code shutdown} it does so only for a worker that
     * is to run queued tasks, and after {@code shutdownNow} never.
     */
    boolean tryReserveWorker(int limit, boolean forBacklog) {
        while (true) {
            long current = word.get();
            if ((int) current >= limit || current >= (forBacklog ? STOP : SHUTDOWN)) {
                return false;
            }
            if (word.compareAndSet(current, current + 1)) {
                return true;
            }
        }
    }

    void releaseWorker() {
        word.decrementAndGet();
    }

    void shutDown() {
        advanceTo(SHUTDOWN);
    }

    void stop() {
        advanceTo(STOP);
    }

    /** Moves a pool that is shut down and has no workers to {@code TIDYING}. Only one call ever succeeds. */
    boolean tryTidy() {
        return word.compareAndSet(SHUTDOWN, TIDYING) || word.compareAndSet(STOP, TIDYING);
    }

    void terminate() {
        advanceTo(TERMINATED);
    }

    private void advanceTo(long state) {
        long current = word.get();
        while (current < state && !word.compareAndSet(current, state + (int) current)) {
            current = word.get();
        }
    }

    public boolean isTerminating() {
        long current = word.get();
        return current >= SHUTDOWN && current < TERMINATED;
    }
}
