package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Whether a pool has anything left to run, and whether an idle worker is staying only for that.
 *
 * <p>A worker that stays sets {@code workerKept} and then looks at the queue. Whoever empties the queue does so and
 * then reads the flag. So either the worker sees that the work is gone, or it is told.
 */
public final class PendingWork {
    private final PoolState state;
    private final WorkQueue queue;

    /** Rejection handlers in progress, each of which may yet put its task into the queue. */
    private final AtomicInteger expectedTasks = new AtomicInteger();

    private volatile boolean workerKept;

    public PendingWork(PoolState state, WorkQueue queue) {
        this.state = state;
        this.queue = queue;
    }

    void expectTask() {
        expectedTasks.incrementAndGet();
    }

    void stopExpectingTask() {
        expectedTasks.decrementAndGet();
    }

    /** Tells whether anything is left to run, now or later. */
    boolean exists() {
        // In this order: a handler queues its task and then stops being expected, so one of the two is seen.
        return !state.isStopped() && (expectedTasks.get() > 0 || !queue.isEmpty());
    }

    boolean isDue() {
        return queue.hasDueTask();
    }

    /** Tells whether the pool always hears when the work is gone. Anyone may drain another queue without a word. */
    boolean announcesItsEnd() {
        return queue.holdsTimers();
    }

    /** Notes that the calling worker would leave if there were no work, and tells whether there is some. */
    boolean keepsWorker() {
        workerKept = true;
        return exists();
    }

    /** Tells whether a worker stays only for the backlog, as after a shutdown. It then looks at the queue once more. */
    boolean keepsWorkerAfterShutdown() {
        if (state.isRunning()) {
            return false;
        }
        workerKept = true;
        return true;
    }

    /** Tells that a worker may be waiting for work that is gone. The caller then interrupts the idle workers. */
    boolean releasesKeptWorker() {
        if (!workerKept || exists()) {
            return false;
        }
        workerKept = false;
        return true;
    }
}
