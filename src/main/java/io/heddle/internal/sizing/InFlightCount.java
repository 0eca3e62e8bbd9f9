package io.heddle.internal.sizing;

import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sync.PaddedLong;
import org.jspecify.annotations.Nullable;

/**
 * How many tasks a grow-first pool has in flight, that is, queued or running.
 *
 * <p>That is the queue's arrivals less the tasks that are finished or were withdrawn. Every task of such a pool passes
 * through the queue, and none of these counts moves when a worker takes a task. So there is no moment at which a task
 * is counted twice or not at all, and workers seldom share a counter. All of them only grow, so an old count of
 * finished tasks errs on the side of too many in flight, and most submitters need not add up the workers' counts at
 * all.
 */
final class InFlightCount {
    private final CountedQueue<Runnable> queue;

    private final FinishedTasks finished;

    /**
     * The last result of {@link #finishedOrWithdrawn}, made when the first worker is. The field is not volatile and
     * pairs with nothing: if two threads each make one, either holds a valid lower bound.
     */
    private @Nullable PaddedLong knownGone;

    InFlightCount(CountedQueue<Runnable> queue) {
        this.queue = queue;
        finished = new FinishedTasks(queue);
        queue.countWithdrawals();
    }

    private long finishedOrWithdrawn() {
        long gone = finished.total() + queue.withdrawals();
        PaddedLong known = knownGone;
        if (known != null) {
            // Opaque, and read in areKnownToSuffice. No ordering is needed, since a stale value is still a lower bound.
            known.setOpaque(gone);
        }
        return gone;
    }

    CompletionCounter newCounter() {
        if (knownGone == null) {
            knownGone = new PaddedLong();
        }
        return finished.new Counter();
    }

    /** Counts the running tasks whose callers already have their results, and tells whether it looked. */
    boolean countTasksThatAreDone() {
        return finished.countWatchedTasksThatAreDone();
    }

    /** Returns how many workers it would take to leave no task waiting. */
    long tasksInFlight() {
        return unfinishedTasks() + finished.stillBusyWorkers();
    }

    long unfinishedTasks() {
        long arrivals = queue.arrivals();
        return arrivals - finishedOrWithdrawn();
    }

    /** Tells whether this many workers are certainly enough, without adding up their counts. */
    boolean areKnownToSuffice(int workers) {
        // Opaque, and pairs with nothing: any value ever stored is a lower bound.
        PaddedLong known = knownGone;
        return known != null && queue.arrivals() - known.getOpaque() + finished.stillBusyWorkers() <= workers;
    }

    /**
     * Queues the task, unless there was a moment during the call at which the pool had {@code limit} tasks in flight.
     */
    boolean offerWithin(Runnable task, long limit) {
        while (true) {
            long arrivals = queue.arrivals();
            long arrivalLimit = finishedOrWithdrawn() + limit;
            if (arrivals >= arrivalLimit) {
                return false;
            }
            if (queue.offerBefore(task, arrivalLimit)) {
                return true;
            }
        }
    }

    long finishedTasks() {
        return finished.total() + finished.continued();
    }

    long continuedTasks() {
        return finished.continued();
    }
}
