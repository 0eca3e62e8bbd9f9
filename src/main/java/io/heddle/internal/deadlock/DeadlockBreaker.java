package io.heddle.internal.deadlock;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.TaskFuture;
import io.heddle.internal.future.TrackedFuture;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.Stages;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Text;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends the deadlock in which every worker is blocked, and one of them waits for a task that only a worker could run.
 * That task runs on a spare thread. Each {@link BlockedTask} gets one spare at a time, so no more tasks make progress
 * at once than the pool has threads. Only if no spare can be had does the awaited task fail.
 *
 * <p>Workers do no more than note what they submit and start the patrol. All else happens on the patrol's thread, which
 * reads the workers' states without stopping them. It can therefore be wrong, and then a task runs a little early.
 */
public final class DeadlockBreaker extends Patrol {
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    /** One rescue is often followed by another, so the looks then come quickly, and slow down if they find nothing. */
    private static final long SHORTEST_INTERVAL_NANOS = 50_000;

    /** Looking at a large pool or a long queue is slow, so the next look waits this many times as long as it took. */
    private static final int REST_FACTOR = 20;

    /**
     * A worker may be waiting for something outside the pool. So unless all wait for futures of a Heddle pool, no task
     * may complete for this long before a rescue starts.
     */
    private static final long STANDSTILL_NANOS = 1_000_000_000;

    private static final long GIVE_UP_NANOS = 2 * STANDSTILL_NANOS;

    /** How many spares there may be beyond one for each worker, since subtasks can wait for their own without end. */
    static final int MOST_NESTED_SPARES = 256;

    private static final String ADVICE = " Run subtasks on another pool, or do not wait for them.";

    private final String title;
    private final PoolState state;
    private final SizingPolicy sizing;
    private final WorkerSet workers;
    private final WorkQueue queue;
    private final Backlog backlog;

    /** No queue knows a spare's subtasks. Plain, and pairs with the start of the spare's thread. */
    private boolean hasHadSpare;

    // Only the patrol's thread uses the fields below. Patrol's atomic flag publishes them to the next such thread.
    private Map<Worker, BlockedTask> blocked = Map.of();
    private boolean standingStill;
    private long completed;
    private long stillSince;
    private boolean hasRescued;
    private long lastRescue;

    public DeadlockBreaker(
            HelperThreads helpers,
            PoolState state,
            SizingPolicy sizing,
            WorkerList workerList,
            WorkerSet workers,
            WorkQueue queue,
            Backlog backlog) {
        super("deadlock-watch", helpers, workerList);
        title = Text.title(helpers.poolName());
        this.state = state;
        this.sizing = sizing;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
    }

    @Override
    public boolean hearsOfEachTask() {
        return true;
    }

    @Override
    public void taskQueued(Runnable entry) {
        if (!queue.mayHideSubtask(isRunning()) && !hasHadSpare) {
            return;
        }
        try {
            BuilderRunner runner = BuilderRunner.currentOf(state);
            if (runner != null && isWorthNoting(entry)) {
                if (runner.ownSubmissions() == null) {
                    runner.addSubtask(entry, queue.view());
                }
                ensureRunning();
            }
        } catch (Throwable notNoted) {
            // The heap may be full. The task is queued, so its submitter must not be told otherwise.
        }
    }

    /** A task seldom waits for a timer that it sets for later, and may set millions. So those are not recorded. */
    private static boolean isWorthNoting(Runnable entry) {
        return !(entry instanceof PoolFuture) || entry instanceof TaskFuture || PoolTask.isDue(entry);
    }

    @Override
    public void workerAwaitsFuture() {
        ensureRunning();
    }

    @Override
    protected long look() {
        long start = Parker.system.nanoTime();
        forgetFinishedTasks();
        // A pool that sizes itself answers a standstill by growing, for as long as it can.
        if (sizing.ceiling() == sizing.limits().maximum() && everyWorkerIsBlocked()) {
            actOnStandstill(start);
        } else {
            standingStill = false;
        }
        long end = Parker.system.nanoTime();
        long ordinary = Math.min(Math.max(INTERVAL_NANOS, REST_FACTOR * (end - start)), LONGEST_INTERVAL_NANOS);
        return hasRescued ? Math.min(Math.max(end - lastRescue, SHORTEST_INTERVAL_NANOS), ordinary) : ordinary;
    }

    @Override
    protected void aboutToEnd() {
        blocked = Map.of();
        standingStill = false;
    }

    private void forgetFinishedTasks() {
        if (!blocked.isEmpty()) {
            blocked.entrySet().removeIf(task -> task.getKey().runner().runningTask() != task.getValue().taskNumber);
        }
    }

    private boolean everyWorkerIsBlocked() {
        for (Worker worker = workerList.newest(); worker != null; worker = worker.older()) {
            Thread thread = worker.thread();
            if (thread == null
                    || worker.runner().runningTask() < 0
                    || !(isBlocked(thread) || ((BuilderRunner) worker.runner()).isPolling())) {
                return false;
            }
        }
        return workerList.size() >= state.workerCount() && !queue.isEmpty();
    }

    /** A thread that has been woken still shows as waiting until it gets a processor. */
    private static boolean isBlocked(Thread thread) {
        Thread.State state = thread.getState();
        return (state == Thread.State.WAITING || state == Thread.State.BLOCKED)
                && !(LockSupport.getBlocker(thread) instanceof TrackedFuture<?> future
                        && (future.isDone() || thread.isInterrupted()));
    }

    private void actOnStandstill(long now) {
        long completedNow = workerList.counts().completed();
        if (!standingStill || completedNow != completed) {
            standingStill = true;
            completed = completedNow;
            stillSince = now;
        }
        boolean rescuedLately = hasRescued && now - lastRescue < STANDSTILL_NANOS;
        List<Worker> members = workerList.members();
        if (rescuedLately
                || now - stillSince >= STANDSTILL_NANOS
                || members.stream().allMatch(DeadlockBreaker::waitsForAFuture)) {
            rescueOne(members, now - stillSince >= GIVE_UP_NANOS);
        }
    }

    private static boolean waitsForAFuture(Worker worker) {
        Thread thread = worker.thread();
        return thread != null && LockSupport.getBlocker(thread) instanceof TrackedFuture;
    }

    /** The newest worker comes first, so a chain of subtasks is followed to its end before another is begun. */
    private void rescueOne(List<Worker> members, boolean mayGiveUp) {
        for (Worker worker : members) {
            BlockedTask task = blockedTaskOf(worker);
            Thread thread = worker.thread();
            Runnable awaited = thread == null || task.isBeingRescued() ? null : task.awaitedEntry(thread);
            Runnable entry = awaited == null ? null : queue.firstToRunFor(awaited);
            if (entry != null) {
                if (!rescue(task, entry, members.size()) && mayGiveUp) {
                    fail(entry);
                }
                return;
            }
        }
    }

    private BlockedTask blockedTaskOf(Worker worker) {
        if (blocked.isEmpty()) {
            blocked = new HashMap<>();
        }
        return blocked.computeIfAbsent(
                worker, key -> new BlockedTask(worker, worker.runner().runningTask(), queue.view()));
    }

    private boolean rescue(BlockedTask task, Runnable entry, int poolSize) {
        long spares =
                blocked.values().stream().filter(BlockedTask::isBeingRescued).count();
        hasHadSpare = true;
        Rescue rescue = new Rescue(entry, backlog, state, this);
        if (spares >= poolSize - spares + MOST_NESTED_SPARES
                || !workers.startSpare(new WrappedTask(WrappedTask.unwrap(entry), rescue, null))) {
            return false;
        }
        task.rescuedBy(rescue);
        lastRescue = Parker.system.nanoTime();
        if (!hasRescued) {
            hasRescued = true;
            Failures.log(
                    Level.WARNING,
                    title + " is in a deadlock: every thread is blocked, and one waits for a task"
                            + " of the same pool. Such tasks run on spare threads, after a delay." + ADVICE,
                    null);
        }
        return true;
    }

    /** Fails an awaited task for which no spare can start. Only a future can report that, so any other stays queued. */
    private void fail(Runnable entry) {
        Runnable task = PoolTask.innermostOf(entry);
        if (!(task instanceof Future) || !backlog.withdraw(entry)) {
            return;
        }
        var deadlock = new IllegalStateException(title + " is in a deadlock: each of its " + workerList.size()
                + " threads is blocked, one waits for this task, and no spare thread can start to run it." + ADVICE);
        if (task instanceof TrackedFuture<?> future) {
            future.fail(deadlock);
        } else {
            Stages.fail(task, deadlock);
        }
        PoolTask.abandonQuietly(entry);
    }
}
