package io.heddle;

/**
 * The order of a pool from a builder: use an idle worker, then grow to the maximum, and only then let tasks wait.
 *
 * <p>Every task joins the queue, so none overtakes another. The submitter then sees to it that there are as many
 * workers as tasks in hand. A retiring worker goes off duty and then makes the same comparison, so one of the two finds
 * any shortfall. The capacity limits the tasks that <em>wait</em>: those that a free worker or a new one will take come
 * on top of it.
 */
final class GrowFirstAdmission implements Admission {
    private final Control control;
    private final Demand demand;
    private final WorkerSet workers;
    private final HeddleQueue<Runnable> queue;
    private final Backlog backlog;
    private final Occupancy occupancy;
    private final long maxQueueWaitNanos;

    GrowFirstAdmission(
            Control control,
            Demand demand,
            WorkerSet workers,
            HeddleQueue<Runnable> queue,
            Backlog backlog,
            Occupancy occupancy,
            long maxQueueWaitNanos) {
        this.control = control;
        this.demand = demand;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
        this.occupancy = occupancy;
        this.maxQueueWaitNanos = maxQueueWaitNanos;
        if (maxQueueWaitNanos != Parker.FOREVER) {
            queue.arrivalTimes().stampEveryArrival();
        }
    }

    @Override
    public Verdict tryAdmit(Runnable task) {
        if (!control.isRunning()) {
            return Verdict.SHUT_DOWN;
        }
        if (maxQueueWaitNanos != Parker.FOREVER && queue.longestWaitNanos() > maxQueueWaitNanos) {
            return refuse(Verdict.OVERDUE);
        }
        if (!queue.offer(task) && !offerBeyondCapacity(task)) {
            return refuse(Verdict.FULL);
        }
        int onDuty = workers.roster().onDuty();
        boolean enough = onDuty >= demand.limits().maximum() || occupancy.isKnownAtMost(onDuty);
        return backlog.confirm(task, enough ? 1 : demand.forDueTask());
    }

    private boolean offerBeyondCapacity(Runnable task) {
        return occupancy.offerWithin(task, mostTasksInHand())
                || (occupancy.countTasksThatAreDone() && occupancy.offerWithin(task, mostTasksInHand()));
    }

    /** The backlog may be there for want of threads, and then no later task would get far enough to start one. */
    private Verdict refuse(Verdict verdict) {
        if (workers.roster().onDuty() < demand.limits().maximum()) {
            workers.ensureQuietly(demand.needed());
        }
        return verdict;
    }

    /** The capacity is read on both sides of the maximum, since a resize may be changing one for the other. */
    private long mostTasksInHand() {
        int capacity = queue.capacity();
        long maximum = demand.limits().maximum();
        return maximum + Math.max(capacity, queue.capacity());
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        workers.ensureQuietly(demand.needed());
    }
}
