package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Knows whether a pool has anything left to run, and whether an idle worker is staying only for that.
 *
 * <p>Such a worker must not go on waiting once the work is gone. So it sets {@code workerKept} and then looks at the
 * queue, while whoever empties the queue reads the flag afterwards. Either the worker sees that the work is gone, or it
 * is woken.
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
        // A handler queues its task and then lowers the count. Reading the count first cannot miss both.
        return !state.isStopped() && (expectedTasks.get() > 0 || !queue.isEmpty());
    }

    boolean isDue() {
        return queue.hasDueTask();
    }

    /**
     * Tells whether the pool always learns that its queue has become empty. Only the timer queue reports that: user
     * code can drain any other unnoticed.
     */
    boolean announcesItsEnd() {
        return queue.holdsTimers();
    }

    /** Notes that the calling worker would leave if there were no work, and tells whether there is some. */
    boolean keepsWorker() {
        workerKept = true;
        return exists();
    }

    /**
     * After a shutdown, notes that the calling worker stays only for queued tasks, and returns true. The worker must
     * then look at the queue again, in case it was emptied before the flag was set.
     */
    boolean keepsWorkerAfterShutdown() {
        if (state.isRunning()) {
            return false;
        }
        workerKept = true;
        return true;
    }

    /**
     * Tells whether a worker may be waiting for work that is gone. If so, the caller must interrupt the idle workers.
     */
    boolean releasesKeptWorker() {
        if (!workerKept || exists()) {
            return false;
        }
        workerKept = false;
        return true;
    }
}
