package io.heddle;

import org.jspecify.annotations.Nullable;

/**
 * How many tasks a grow-first pool has in hand, queued or running.
 *
 * <p>That is the queue's arrivals less the tasks that are finished or were withdrawn. Every task of such a pool passes
 * through the queue, and none of these counts moves when a worker takes a task. So there is no moment at which a task
 * is counted twice or not at all, and workers seldom share a counter. All of them only grow, so an old count of finished
 * tasks errs on the side of too many in hand, and most submitters need not add up the workers' counts at all.
 */
final class Occupancy {
    private final HeddleQueue<Runnable> queue;
    private final Roster roster;
    private final FinishedTasks finished = new FinishedTasks();

    /** Made for the first worker. Plain: if two threads each make one, either holds a lower bound. */
    private @Nullable PaddedLong knownGone;

    Occupancy(HeddleQueue<Runnable> queue, Roster roster) {
        this.queue = queue;
        this.roster = roster;
    }

    private long gone() {
        long gone = finished.total() + queue.withdrawals();
        PaddedLong known = knownGone;
        if (known != null) {
            known.setOpaque(gone);
        }
        return gone;
    }

    FinishedTasks.Counter newCounter() {
        if (knownGone == null) {
            knownGone = new PaddedLong();
        }
        return finished.new Counter();
    }

    /** With room to wait in, a task whose worker is about to be free waits there. With none, it would be refused. */
    boolean watchesForeignFutures() {
        return queue.capacity() == 0;
    }

    /** Counts the running tasks whose callers already have their results, and tells whether it looked. */
    boolean countTasksThatAreDone() {
        if (!watchesForeignFutures()) {
            return false;
        }
        for (Worker worker = roster.newest(); worker != null; worker = worker.older) {
            worker.runner.finishIfDone();
        }
        return true;
    }

    long tasksInHand() {
        long arrivals = queue.arrivals();
        return arrivals - gone();
    }

    /** Tells whether the pool certainly has no more tasks in hand than this. */
    boolean isKnownAtMost(int tasks) {
        // Opaque, and pairs with nothing: any value ever stored is a lower bound.
        PaddedLong known = knownGone;
        return known != null && queue.arrivals() - known.getOpaque() <= tasks;
    }

    /** Queues the task, unless there was a moment during the call at which the pool had {@code limit} in hand. */
    boolean offerWithin(Runnable task, long limit) {
        while (true) {
            long arrivals = queue.arrivals();
            long arrivalLimit = gone() + limit;
            if (arrivals >= arrivalLimit) {
                return false;
            }
            if (queue.offerBefore(task, arrivalLimit)) {
                return true;
            }
        }
    }
}
