package io.heddle.internal.sizing;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sync.Parker;

/**
 * The order of a pool from a builder: use an idle worker, then grow to the maximum, and only then let tasks wait.
 *
 * <p>Every task joins the queue, so none overtakes another. The submitter then sees to it that there are as many
 * workers as queued and running tasks. A retiring worker first stops counting itself and then makes the same
 * comparison, so one of the two finds any shortfall. The capacity limits the tasks that <em>wait</em>: those that a
 * free worker or a new one will take come on top of it.
 */
public final class GrowFirstAdmission implements Admission {
    private final PoolState state;
    private final SizingPolicy sizing;
    private final WorkerSet workers;
    private final CountedQueue<Runnable> queue;
    private final Backlog backlog;
    private final InFlightCount inFlight;
    private final WaitLimit[] waitLimits;

    GrowFirstAdmission(
            PoolState state,
            SizingPolicy sizing,
            WorkerSet workers,
            CountedQueue<Runnable> queue,
            Backlog backlog,
            InFlightCount inFlight,
            WaitLimit[] waitLimits) {
        this.state = state;
        this.sizing = sizing;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
        this.inFlight = inFlight;
        this.waitLimits = waitLimits;
    }

    @Override
    public Verdict tryAdmit(Runnable task) {
        if (!state.isRunning()) {
            return Verdict.SHUT_DOWN;
        }
        for (WaitLimit limit : waitLimits) {
            Verdict verdict = limit.judge(task);
            if (verdict != Verdict.ADMITTED) {
                return refuse(verdict);
            }
        }
        if (!queue.offer(task) && !offerBeyondCapacity(task)) {
            return refuse(Verdict.FULL);
        }
        return confirm(task);
    }

    /** Sees to it that a task that has joined the queue gets a worker, or else takes it back. */
    public Verdict confirm(Runnable task) {
        int onDuty = workers.onDuty();
        boolean enough =
                onDuty >= sizing.ceiling() || queue.leavesGrowthToIdleWorker() || inFlight.areKnownToSuffice(onDuty);
        Verdict verdict = backlog.confirm(task, enough ? 1 : sizing.workersForWaitingTask());
        // A task that came and went while another thread was counting has made that count too low.
        return verdict == Verdict.SHUT_DOWN ? refuse(verdict) : verdict;
    }

    private boolean offerBeyondCapacity(Runnable task) {
        return inFlight.offerWithin(task, maxTasksInFlight())
                || (inFlight.countTasksThatAreDone() && inFlight.offerWithin(task, maxTasksInFlight()));
    }

    /**
     * Tasks may be queued because threads failed to start. If every new task is then refused, nothing would try again,
     * so a refusal does.
     */
    public Verdict refuse(Verdict verdict) {
        if (workers.onDuty() < sizing.ceiling()) {
            workers.ensureQuietly(sizing.needed());
        }
        return verdict;
    }

    /**
     * A resize may be lowering one of the capacity and the maximum while it raises the other. Reading the capacity both
     * before and after the maximum avoids adding up the two low values.
     */
    private long maxTasksInFlight() {
        int capacity = queue.capacity();
        long maximum = sizing.limits().maximum();
        return maximum + Math.max(capacity, queue.capacity());
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        workers.ensureQuietly(sizing.needed());
    }

    @Override
    public String reasonFor(Runnable entry, Verdict refusal) {
        for (WaitLimit limit : waitLimits) {
            String reason = limit.reasonFor(refusal);
            if (reason != null) {
                return reason;
            }
        }
        return Admission.super.reasonFor(entry, refusal);
    }

    @Override
    public long patienceFor(Runnable entry) {
        long patience = Parker.FOREVER;
        for (WaitLimit limit : waitLimits) {
            patience = Math.min(patience, limit.patienceFor(entry));
        }
        return patience;
    }
}
