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
 */
public final class CancelledFutures {
    private static final int SHORT_QUEUE = 256;
    private static final int TASKS_READ_PER_CANCELLATION = 16;

    /** After a purge of a long queue, the next waits for this many times as long as that one took. */
    private static final int REST_FACTOR = 10;

    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();
    private final ReentrantLock purgeLock = new HeapSafeLock();

    /** How many cancellations had ended when the last finished purge began. Written under the purge lock. */
    private volatile long purged;

    private volatile long restsUntil = Parker.system.nanoTime();

    /**
     * Other threads see a future cancelled at some point between this and {@link #cancellationEnds}. So a purge is owed
     * from the start, and only one that begins after the end settles it.
     */
    public void cancellationBegins() {
        begun.incrementAndGet();
    }

    public void cancellationEnds() {
        ended.incrementAndGet();
    }

    /**
     * Purges if that is owed and worth its time, or waits for the thread that is doing so.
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
                    restsUntil = end + REST_FACTOR * (end - start);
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
                || Parker.system.nanoTime() - restsUntil >= 0;
    }
}
