package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.sync.Parker;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Decides when a full pool purges its queue of cancelled futures before it refuses a task.
 *
 * <p>A purge reads the whole queue, so one for each cancellation would make a long queue ever slower. It is therefore
 * put off unless the queue is short, a good share of it is cancelled, or purges have lately taken little of the time.
 *
 * <p>The counts only grow. Purges run one at a time, and each records only the cancellations that had ended before it
 * began, so none is overlooked.
 */
public final class CancelledFutures {
    private static final int SHORT_QUEUE = 256;
    private static final int TASKS_READ_PER_CANCELLATION = 16;

    /** After a purge, a long queue with few cancellations is left alone for this many times as long as it took. */
    private static final int REST_FACTOR = 10;

    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();
    private final ReentrantLock purgeLock = new HeapSafeLock();

    /** How many cancellations had ended when the last finished purge began. Written under the purge lock. */
    private volatile long purged;

    private volatile long nextPurgeTime = Parker.system.nanoTime();

    /**
     * Called before a future is cancelled. Other threads may see it cancelled at any point from now until
     * {@link #cancellationEnds}. So a purge counts as needed from now on, but only one that starts after the end is
     * sure to remove the future.
     */
    public void cancellationBegins() {
        begun.incrementAndGet();
    }

    public void cancellationEnds() {
        ended.incrementAndGet();
    }

    /**
     * Purges if there are new cancellations and it is worth the time, or waits for the thread that is purging.
     *
     * @return whether a purge, by any thread, may have made room
     */
    boolean purgeIfWorthwhile(Backlog backlog, WorkQueue queue) {
        long seen = begun.get();
        if (purged < seen && isWorthwhile(seen - purged, queue.size())) {
            purgeLock.lock();
            try {
                if (purged < seen) {
                    long covered = ended.get();
                    long start = Parker.system.nanoTime();
                    backlog.purge();
                    long end = Parker.system.nanoTime();
                    purged = covered;
                    nextPurgeTime = end + REST_FACTOR * (end - start);
                }
            } finally {
                purgeLock.unlock();
            }
        }

        return seen > 0 && queue.mayHaveRoom();
    }

    private boolean isWorthwhile(long cancellations, int queueSize) {
        return queueSize <= SHORT_QUEUE
                || cancellations * TASKS_READ_PER_CANCELLATION >= queueSize
                || Parker.system.nanoTime() - nextPurgeTime >= 0;
    }
}
