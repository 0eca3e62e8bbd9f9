package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.queue.WorkQueue;

/** The order of the JDK's pool: grow to the core size, then queue, then grow to the maximum. */
final class CoreFirstAdmission implements Admission {
    private final PoolState state;
    private final SizingPolicy sizing;
    private final WorkerSet workers;
    private final WorkQueue queue;
    private final Backlog backlog;

    CoreFirstAdmission(PoolState state, SizingPolicy sizing, WorkerSet workers, WorkQueue queue, Backlog backlog) {
        this.state = state;
        this.sizing = sizing;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
    }

    @Override
    public Verdict tryAdmit(Runnable task) {
        Limits limits = sizing.limits();
        int eagerSize = sizing.eagerSize(limits);
        boolean reserved = state.workerCount() < eagerSize && mayOvertake(limits) && workers.reservePlace(eagerSize);
        if (reserved && workers.fillPlace(task)) {
            return Verdict.ADMITTED;
        }
        if (!state.isRunning()) {
            return Verdict.SHUT_DOWN;
        }
        if (queue.offer(task)) {
            // If no place was reserved, a worker may have retired since the count was read, so ask for the full number.
            // If one was, the thread factory has just failed, so ask again only if there is no worker.
            return backlog.confirm(task, reserved ? 1 : sizing.workersForWaitingTask());
        }
        if (!mayOvertake(limits)) {
            workers.ensure(1);
        } else if (workers.reservePlace(sizing.limits().maximum()) && workers.fillPlace(task)) {
            return Verdict.ADMITTED;
        }
        return state.isRunning() ? Verdict.FULL : Verdict.SHUT_DOWN;
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        int increase = sizing.eagerSize(after) - sizing.eagerSize(before);
        int wanted = increase > 0 ? Math.min(increase, queue.size()) : 0;
        while (wanted > 0 && workers.startIdle(sizing.eagerSize(sizing.limits())) && !queue.isEmpty()) {
            wanted--;
        }
    }

    /** A task that starts a thread runs ahead of queued ones. That would break the order of a fixed pool of one. */
    private boolean mayOvertake(Limits limits) {
        return limits.core() != 1 || limits.maximum() != 1 || queue.isEmpty();
    }
}
