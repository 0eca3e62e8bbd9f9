package io.heddle.internal.sizing;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.queue.CountedQueue;
import java.util.ArrayList;
import java.util.List;

/** The builder's rule: as many workers as there are tasks in the pool, up to the maximum. */
public class GrowFirstSizing extends Sizing {
    private final CountedQueue<Runnable> queue;
    private final InFlightCount inFlight;
    private final List<WaitLimit> waitLimits = new ArrayList<>();

    public GrowFirstSizing(PoolState state, PendingWork work, Limits limits, CountedQueue<Runnable> queue) {
        super(state, work, limits);
        this.queue = queue;
        inFlight = new InFlightCount(queue);
    }

    @Override
    public int eagerSize(Limits under) {
        return Math.min(ceiling(), under.maximum());
    }

    @Override
    public int workersForWaitingTask() {
        return (int) Math.max(Math.min(inFlight.tasksInFlight(), ceiling()), 1);
    }

    @Override
    public int knownNeed() {
        return needed();
    }

    @Override
    public GrowFirstAdmission newAdmission(PoolState state, WorkerSet workers, Backlog backlog) {
        return new GrowFirstAdmission(
                state, this, workers, queue, backlog, inFlight, waitLimits.toArray(new WaitLimit[0]));
    }

    @Override
    public CompletionCounter newCompletionCounter() {
        return inFlight.newCounter();
    }

    /** Returns how many workers the pool would have within moments, if that many tasks arrived now. */
    public int ceilingForBurst() {
        return ceiling();
    }

    /** Call this before the admission is made. */
    public final void addWaitLimit(WaitLimit limit) {
        waitLimits.add(limit);
    }

    /** Returns how many workers it would take to leave no task waiting. */
    public final long tasksInFlight() {
        return inFlight.tasksInFlight();
    }

    /** A cheap test of {@link #tasksInFlight}, which may say no although they would. */
    public final boolean areKnownToSuffice(int workers) {
        return inFlight.areKnownToSuffice(workers);
    }

    /** Returns how many tasks the workers have ever finished with. */
    public final long finishedTasks() {
        return inFlight.finishedTasks();
    }

    /** Returns how many tasks have started in the place of another on the same worker, without passing through the queue. */
    public final long continuedTasks() {
        return inFlight.continuedTasks();
    }

    /** Returns how many tasks must finish before a new one starts. It is 0 or less if a worker is free or can start. */
    public final long tasksAhead() {
        int soonAvailable = ceilingForBurst();
        if (areKnownToSuffice(soonAvailable - 1)) {
            return 0;
        }
        long tasks = tasksInFlight();
        return tasks < soonAvailable ? 0 : tasks - ceiling() + 1;
    }

    /** Returns how many tasks count against the pool's capacity: those in flight whose callers have no result yet. */
    public final long unfinishedTasks() {
        return inFlight.unfinishedTasks();
    }

    /** Stops counting the running tasks whose callers already have their results, and tells whether it looked. */
    public final boolean countTasksThatAreDone() {
        return inFlight.countTasksThatAreDone();
    }

    public final List<WaitLimit> waitLimits() {
        return List.copyOf(waitLimits);
    }
}
