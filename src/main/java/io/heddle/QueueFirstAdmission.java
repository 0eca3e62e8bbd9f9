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
        return admits(task) ? Verdict.ADMITTED : control.isRunning() ? Verdict.FULL : Verdict.SHUT_DOWN;
    }

    private boolean admits(Runnable task) {
        Limits limits = demand.limits();
        boolean reserved =
                control.workerCount() < limits.core() && mayOvertake(limits) && workers.reservePlace(limits.core());
        if (reserved && workers.fillPlace(task)) {
            return true;
        }
        if (!control.isRunning()) {
            return false;
        }
        if (queue.offer(task)) {
            // If the core looked complete, a worker may have retired since. If not, the factory has had its turn.
            return backlog.confirm(task, reserved ? 1 : demand.forDueTask());
        }
        if (mayOvertake(limits)) {
            return workers.reservePlace(demand.limits().maximum()) && workers.fillPlace(task);
        }
        workers.ensure(1);
        return false;
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        if (after.core() > before.core()) {
            int wanted = Math.min(after.core() - before.core(), queue.size());
            while (wanted > 0 && workers.startIdle(demand.limits().core()) && !queue.isEmpty()) {
                wanted--;
            }
        }
    }

    /** A task that starts a thread passes those in the queue. A fixed pool of one keeps its tasks in order. */
    private boolean mayOvertake(Limits limits) {
        return limits.core() != 1 || limits.maximum() != 1 || queue.isEmpty();
    }
}
