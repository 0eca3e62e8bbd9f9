package io.heddle.internal.stealing;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.Flow;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Processors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All the queues of a work-stealing pool. Each is made when it is first needed, and then stays: a worker that leaves passes
 * its queue on to the next that starts. A queue is listed before it gets a task, so whoever reads the list after a task was
 * added finds that task's queue.
 */
final class LocalQueues implements Flow {
    /** A power of two. With twice as many queues as processors, threads that run at the same time seldom share one. */
    private static final int OUTSIDE_QUEUES = Math.max(Integer.highestOneBit(4 * Processors.COUNT - 1), 8);

    private static final LocalQueue[] NONE = {};

    final ArrivalTimes arrivalTimes;
    final OwnQueues byWorker = new OwnQueues();

    /** See {@link StealingQueue#keepRoughlyInOrder}. Set before any worker starts. */
    boolean keepsOrder;

    /** Set by a worker that has got no queue of its own, before its first task. Plain, and pairs with nothing: it matters only to that worker. */
    boolean hasWorkerWithoutQueue;

    /** Set with the first task of each worker's queue. Plain, and pairs with the monitor, under which that queue is passed on. */
    boolean hasWorkerSubmitted;

    private final int segmentLength;
    private final Parker parker;

    // Both arrays are replaced under the monitor, and never changed.
    private volatile LocalQueue[] all = NONE;
    private volatile @Nullable LocalQueue[] bySubmitter = new LocalQueue[OUTSIDE_QUEUES];

    LocalQueues(int segmentLength, Parker parker) {
        this.segmentLength = segmentLength;
        this.parker = parker;
        arrivalTimes = new ArrivalTimes(parker);
    }

    LocalQueue[] all() {
        return all;
    }

    /** A thread always gets the same queue, so its tasks start in order. */
    LocalQueue forOutsider() {
        // Thread identifiers are consecutive, so the threads of one pool spread evenly.
        int index = (int) Thread.currentThread().getId() & (OUTSIDE_QUEUES - 1);
        LocalQueue queue = bySubmitter[index];
        return queue != null ? queue : addForOutsiders(index);
    }

    private synchronized LocalQueue addForOutsiders(int index) {
        LocalQueue queue = bySubmitter[index];
        if (queue == null) {
            @Nullable LocalQueue[] more = bySubmitter.clone();
            queue = add(false);
            more[index] = queue;
            bySubmitter = more;
        }
        return queue;
    }

    /** Gives the current thread a queue, which it has to {@link #release}. It returns null if as many are in use as there may be. */
    synchronized @Nullable OwnQueue claim() {
        LocalQueue unused = null;
        int count = 0;
        for (LocalQueue queue : all) {
            count += queue.isForWorkers ? 1 : 0;
            unused = unused == null && queue.isForWorkers && !queue.hasOwner ? queue : unused;
        }
        if (unused == null && count == Processors.MOST_PRIVATE_PARTS) {
            return null;
        }
        var own = OwnQueue.padded(unused != null ? unused : add(true), keepsOrder);
        byWorker.add(own);
        own.queue.hasOwner = true;
        return own;
    }

    synchronized void release(OwnQueue own) {
        own.queue.hasOwner = false;
        own.thread = null;
    }

    private LocalQueue add(boolean isForWorkers) {
        LocalQueue[] more = Arrays.copyOf(all, all.length + 1);
        var queue = new LocalQueue(isForWorkers, segmentLength, arrivalTimes.newSibling(), parker);
        more[all.length] = queue;
        all = more;
        return queue;
    }

    /** It is false if some task was queued throughout the call. */
    @Override
    public boolean isEmpty() {
        for (LocalQueue queue : all) {
            if (!queue.list.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public long approximateFront() {
        long taken = 0;
        for (LocalQueue queue : all) {
            taken += queue.progress();
        }
        return taken;
    }

    long arrivals() {
        long arrivals = 0;
        for (LocalQueue queue : all) {
            arrivals += queue.list.arrivals();
        }
        return arrivals;
    }

    long departures() {
        long departures = 0;
        for (LocalQueue queue : all) {
            departures += queue.list.departures();
        }
        return departures;
    }

    /** It is exact while no task can arrive. Otherwise the arrivals are read first, so that it is not overstated. */
    @Override
    public long size() {
        return Math.max(arrivals() - departures(), 0);
    }

    /** Returns the queue whose first task has waited longest, as far as that is known, or null if all are empty. */
    @Nullable
    LocalQueue oldest() {
        LocalQueue oldest = null;
        long earliest = 0;
        for (LocalQueue queue : all) {
            // This also moves the front on to the first task.
            if (!queue.list.isEmpty()) {
                long arrival = queue.list.oldestArrival();
                if (oldest == null || arrival - earliest < 0) {
                    oldest = queue;
                    earliest = arrival;
                }
            }
        }
        return oldest;
    }
}
