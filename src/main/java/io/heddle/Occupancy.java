package io.heddle;

/**
 * How many tasks a grow-first pool has in hand, queued or running.
 *
 * <p>That is the queue's arrivals less the tasks that are finished or were withdrawn. Every task of such a pool passes
 * through the queue, and none of these counts moves when a worker takes a task. So there is no moment at which a task
 * is counted twice or not at all, and workers share no counter. All of them only grow, so an old count of finished
 * tasks errs on the side of too many in hand, and most submitters need not add up the workers' counts at all.
 */
final class Occupancy {
    private final HeddleQueue<Runnable> queue;
    private final Roster roster;
    private final PaddedLong knownGone = new PaddedLong();

    Occupancy(HeddleQueue<Runnable> queue, Roster roster) {
        this.queue = queue;
        this.roster = roster;
    }

    private long gone() {
        long gone = roster.finished() + queue.withdrawals();
        knownGone.setOpaque(gone);
        return gone;
    }

    long tasksInHand() {
        long arrivals = queue.arrivals();
        return arrivals - gone();
    }

    /** Tells whether the pool certainly has no more tasks in hand than this. */
    boolean isKnownAtMost(int tasks) {
        // Opaque, and pairs with nothing: any value ever stored is a lower bound.
        return queue.arrivals() - knownGone.getOpaque() <= tasks;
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
