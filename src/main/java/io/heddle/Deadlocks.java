package io.heddle;

import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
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
final class Deadlocks extends Patrol {
    private static final long INTERVAL_NANOS = 100_000_000;
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    /** One rescue is often followed by another, so the looks then come quickly, and slow down if they find nothing. */
    private static final long SHORTEST_INTERVAL_NANOS = 50_000;

    /** Looking at a large pool or a long queue takes at most about this part of a processor. */
    private static final int REST_FACTOR = 20;

    /** How long the pool must stand still if some worker may be waiting for something outside it. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private static final long GIVE_UP_NANOS = 2 * PATIENCE_NANOS;

    /** How many spares there may be beyond one for each worker, since subtasks can wait for their own without end. */
    static final int MOST_NESTED_SPARES = 256;

    private static final String ADVICE = " Run subtasks on another pool, or do not wait for them.";

    private final Options options;
    private final Control control;
    private final WorkerSet workers;
    private final BlockingQueue<Runnable> queue;
    private final Backlog backlog;

    // The rest belongs to the patrol's thread. The patrol's flag hands it from one such thread to the next.
    private Map<Worker, BlockedTask> blocked = Map.of();
    private boolean standingStill;
    private long completed;
    private long stillSince;
    private boolean hasRescued;
    private long lastRescue;

    Deadlocks(Options options, Control control, WorkerSet workers, BlockingQueue<Runnable> queue, Backlog backlog) {
        super("deadlock-watch", options, workers.roster());
        this.options = options;
        this.control = control;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
    }

    /** Call this after a task was accepted. It never throws. */
    void submitted(Runnable entry) {
        try {
            TaskRunner runner = TaskRunner.current(control);
            if (runner != null && (!(entry instanceof Timer) || Tasks.isDue(entry))) {
                runner.subtasks = Subtask.add(runner.subtasks, entry, queue);
                ensureRunning();
            }
        } catch (Throwable notNoted) {
            // The heap may be full. The task is queued, so its submitter must not be told otherwise.
        }
    }

    /** Call this before a wait without a time limit for one of the pool's futures. */
    void awaitIfWorker(Future<?> future) {
        if (!future.isDone() && TaskRunner.current(control) != null) {
            ensureRunning();
        }
    }

    @Override
    long look() {
        long start = Parker.system.nanoTime();
        forgetFinishedTasks();
        if (everyWorkerIsBlocked()) {
            actOnStandstill(start);
        } else {
            standingStill = false;
        }
        long end = Parker.system.nanoTime();
        long ordinary = Math.min(Math.max(INTERVAL_NANOS, REST_FACTOR * (end - start)), LONGEST_INTERVAL_NANOS);
        return hasRescued ? Math.min(Math.max(end - lastRescue, SHORTEST_INTERVAL_NANOS), ordinary) : ordinary;
    }

    @Override
    void workersAreIdle() {
        blocked = Map.of();
        standingStill = false;
    }

    private void forgetFinishedTasks() {
        if (!blocked.isEmpty()) {
            blocked.entrySet().removeIf(task -> task.getKey().runner.runningTask() != task.getValue().taskNumber);
        }
    }

    private boolean everyWorkerIsBlocked() {
        for (Worker worker = roster.newest(); worker != null; worker = worker.older) {
            Thread thread = worker.thread;
            if (thread == null || worker.runner.runningTask() < 0 || !isBlocked(thread)) {
                return false;
            }
        }
        return roster.size() >= control.workerCount() && !queue.isEmpty();
    }

    /** A thread that has been woken still shows as waiting until it gets a processor. */
    private static boolean isBlocked(Thread thread) {
        Thread.State state = thread.getState();
        return (state == Thread.State.WAITING || state == Thread.State.BLOCKED)
                && !(LockSupport.getBlocker(thread) instanceof Guard.Holder<?> future
                        && (future.isDone() || thread.isInterrupted()));
    }

    private void actOnStandstill(long now) {
        long completedNow = roster.counts().completed();
        if (!standingStill || completedNow != completed) {
            standingStill = true;
            completed = completedNow;
            stillSince = now;
        }
        boolean rescuedLately = hasRescued && now - lastRescue < PATIENCE_NANOS;
        List<Worker> members = roster.members();
        if (rescuedLately
                || now - stillSince >= PATIENCE_NANOS
                || members.stream().allMatch(Deadlocks::waitsForAFuture)) {
            rescueOne(members, now - stillSince >= GIVE_UP_NANOS);
        }
    }

    private static boolean waitsForAFuture(Worker worker) {
        Thread thread = worker.thread;
        return thread != null && LockSupport.getBlocker(thread) instanceof Guard.Holder;
    }

    /** The newest worker comes first, so a chain of subtasks is followed to its end before another is begun. */
    private void rescueOne(List<Worker> members, boolean mayGiveUp) {
        for (Worker worker : members) {
            BlockedTask task = blockedTaskOf(worker);
            Thread thread = worker.thread;
            Runnable entry = thread == null || task.isBeingRescued() ? null : task.awaitedEntry(thread);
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
        return blocked.computeIfAbsent(worker, key -> new BlockedTask(worker, worker.runner.runningTask(), queue));
    }

    private boolean rescue(BlockedTask task, Runnable entry, int poolSize) {
        long spares =
                blocked.values().stream().filter(BlockedTask::isBeingRescued).count();
        Rescue rescue = new Rescue(entry, backlog, control, this);
        if (spares >= poolSize - spares + MOST_NESTED_SPARES
                || !workers.startSpare(new Carrier(Carrier.original(entry), rescue, null))) {
            return false;
        }
        task.rescuedBy(rescue);
        lastRescue = Parker.system.nanoTime();
        if (!hasRescued) {
            hasRescued = true;
            Failures.log(
                    Level.WARNING,
                    options.title() + " is in a deadlock: every thread is blocked, and one waits for a task"
                            + " of the same pool. Such tasks run on spare threads, after a delay." + ADVICE,
                    null);
        }
        return true;
    }

    /** A task that is no future cannot tell anyone that it failed, so it stays queued. */
    private void fail(Runnable entry) {
        Runnable task = Tasks.futureIn(entry);
        if (!(task instanceof Future) || !backlog.withdraw(entry)) {
            return;
        }
        var deadlock = new IllegalStateException(options.title() + " is in a deadlock: each of its " + roster.size()
                + " threads is blocked, one waits for this task, and no spare thread can start to run it." + ADVICE);
        if (task instanceof Guard.Holder<?> future) {
            future.fail(deadlock);
        } else {
            Stages.fail(task, deadlock);
        }
        Tasks.abandonQuietly(entry);
    }
}
