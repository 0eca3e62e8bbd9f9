package io.heddle;

import java.util.concurrent.BlockingQueue;

/** The order of the JDK's pool: grow to the core size, then queue, then grow to the maximum. */
final class QueueFirstAdmission implements Admission {
    private final Control control;
    private final Demand demand;
    private final WorkerSet workers;
    private final BlockingQueue<Runnable> queue;
    private final Backlog backlog;

    QueueFirstAdmission(
            Control control, Demand demand, WorkerSet workers, BlockingQueue<Runnable> queue, Backlog backlog) {
        this.control = control;
        this.demand = demand;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
    }

    @Override
    public Verdict tryAdmit(Runnable task) {
        Limits limits = demand.limits();
        int eagerSize = demand.eagerSize(limits);
        boolean reserved = control.workerCount() < eagerSize && mayOvertake(limits) && workers.reservePlace(eagerSize);
        if (reserved && workers.fillPlace(task)) {
            return Verdict.ADMITTED;
        }
        if (!control.isRunning()) {
            return Verdict.SHUT_DOWN;
        }
        if (backlog.offer(task)) {
            // If the core looked complete, a worker may have retired since. If not, the factory has had its turn.
            return backlog.confirm(task, reserved ? 1 : demand.forDueTask());
        }
        if (!mayOvertake(limits)) {
            workers.ensure(1);
        } else if (workers.reservePlace(demand.limits().maximum()) && workers.fillPlace(task)) {
            return Verdict.ADMITTED;
        }
        return control.isRunning() ? Verdict.FULL : Verdict.SHUT_DOWN;
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        int increase = demand.eagerSize(after) - demand.eagerSize(before);
        int wanted = increase > 0 ? Math.min(increase, queue.size()) : 0;
        while (wanted > 0 && workers.startIdle(demand.eagerSize(demand.limits())) && !queue.isEmpty()) {
            wanted--;
        }
    }

    /** A task that starts a thread passes those in the queue. A fixed pool of one keeps its tasks in order. */
    private boolean mayOvertake(Limits limits) {
        return limits.core() != 1 || limits.maximum() != 1 || queue.isEmpty();
    }
}
