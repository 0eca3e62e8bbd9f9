package io.heddle.internal.deadline;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Ends each task at its deadline, on a thread that does not depend on the workers. Every task has the same time, so the
 * next deadline is that of the first in the queue or of one that is running, and no task has to be registered anywhere.
 *
 * <p>A task that a worker has taken but not started is in neither place for a moment. So the patrol publishes when it
 * will look next and then looks at the workers, and a worker shows its task and then reads that time. Either the patrol
 * sees the task, or the worker wakes it.
 */
public final class DeadlinePatrol extends Patrol implements DeadlineTask.Keeper {
    /** Deadlines that are closer together than this are dealt with in one look. */
    private static final long SHORTEST_INTERVAL_NANOS = 500_000;

    /** Only at a look does the thread find out that the pool is idle, and end. */
    private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;

    /** A task that has completed its stage is either about to end, or is running what depends on it. Time tells which. */
    private static final long DEPENDANTS_GRACE_NANOS = 10_000_000;

    private static final int MOST_CAUSES = 16;

    private final PoolState state;
    private final GrowFirstSizing sizing;
    private final SegmentQueue<Runnable> queue;
    private final Backlog backlog;
    private final PoolListener listener;
    private final DeadlineLimit limit;
    private final long deadlineNanos;
    private final Notifiers notifiers;
    private final Timeouts timeouts;

    private volatile long nextLook;

    /** Only the patrol's thread uses it. */
    private boolean hasWithdrawn;

    public DeadlinePatrol(
            HelperThreads helpers,
            WorkerList workerList,
            FailureHandler failureHandler,
            PoolState state,
            GrowFirstSizing sizing,
            SegmentQueue<Runnable> queue,
            Backlog backlog,
            PoolListener listener,
            DeadlineLimit limit,
            long deadlineNanos) {
        super("deadlines", helpers, workerList);
        this.state = state;
        this.sizing = sizing;
        this.queue = queue;
        this.backlog = backlog;
        this.listener = listener;
        this.limit = limit;
        this.deadlineNanos = deadlineNanos;
        notifiers = new Notifiers(helpers.forJob("timeouts"));
        timeouts = new Timeouts(helpers, deadlineNanos, failureHandler, notifiers);
    }

    @Override
    public boolean hearsOfEachTask() {
        return true;
    }

    @Override
    public void taskQueued(Runnable entry) {
        DeadlineTask task = DeadlineTask.in(entry);
        if (task != null) {
            watch(task);
        }
    }

    private void watch(DeadlineTask task) {
        ensureRunning();
        if (nextLook - task.submitted > deadlineNanos) {
            lookNow();
        }
    }

    @Override
    protected boolean isNeeded() {
        return sizing.tasksInFlight() > 0;
    }

    @Override
    public void run(DeadlineTask task) {
        BuilderRunner runner = BuilderRunner.currentOf(state);
        long start = Parker.system.nanoTime();
        boolean isWorkersTask = runner != null && runner.deadlineTask() == null;
        if (start - task.submitted >= deadlineNanos) {
            if (expire(task, true) && runner != null && isWorkersTask) {
                runner.uncountTask();
            }
        } else if (runner == null || !isWorkersTask) {
            // Somebody took the task out of the queue to run it, on a thread that is not the pool's to interrupt.
            task.entry.run();
        } else {
            runWatched(task, runner, start);
        }
    }

    private void runWatched(DeadlineTask task, BuilderRunner runner, long start) {
        rememberStage(task);
        task.started(start);
        runner.setDeadlineTask(task);
        try {
            watch(task);
            task.entry.run();
        } catch (Throwable failure) {
            // The timeout has been reported, so what its interrupt caused need not be.
            if (!task.stopInterrupts() || !isCausedByInterrupt(failure)) {
                throw failure;
            }
        } finally {
            boolean overran = task.stopInterrupts();
            runner.setDeadlineTask(null);
            long end = Parker.system.nanoTime();
            if (overran) {
                limit.overran(start - task.submitted, end - start, end);
            } else {
                limit.finishedInTime(start - task.submitted, end - start, end);
            }
        }
    }

    private static void rememberStage(DeadlineTask task) {
        try {
            task.rememberStage();
        } catch (VirtualMachineError noRoom) {
            // The task must run all the same. If it overruns, it is still interrupted.
        }
    }

    private static boolean isCausedByInterrupt(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(cause -> cause instanceof InterruptedException
                        || cause instanceof InterruptedIOException
                        || cause instanceof ClosedByInterruptException);
    }

    @Override
    protected long look() {
        // From before a task is withdrawn or interrupted, the pool must not be seen to terminate without its notice.
        notifiers.hold();
        try {
            return endLateTasks();
        } finally {
            notifiers.release();
            if (hasWithdrawn) {
                hasWithdrawn = false;
                backlog.entriesLeft();
            }
        }
    }

    @Override
    public void poolTerminated() {
        super.poolTerminated();
        notifiers.awaitAll();
    }

    private long endLateTasks() {
        long now = Parker.system.nanoTime();
        long interval = Math.min(deadlineNanos, LONGEST_INTERVAL_NANOS);
        nextLook = now + interval;
        interval = Math.min(interval, expireQueuedTasks(now));
        for (Worker worker = workerList.newest(); worker != null; worker = worker.older()) {
            if (((BuilderRunner) worker.runner()).deadlineTask() instanceof DeadlineTask task) {
                interval = Math.min(interval, interruptIfOverrun(task, now));
            }
        }
        interval = Math.max(interval, SHORTEST_INTERVAL_NANOS);
        nextLook = now + interval;
        return now + interval - Parker.system.nanoTime();
    }

    private long timeLeft(DeadlineTask task, long now) {
        // A task that was submitted since the clock was read has no more than its whole time.
        return deadlineNanos - Math.max(now - task.submitted, 0);
    }

    /** Returns the time until the next deadline in the queue. Somebody may have put in entries that have none. */
    private long expireQueuedTasks(long now) {
        Predicate<Runnable> hasDeadline = entry -> DeadlineTask.in(entry) != null;
        Predicate<Runnable> hasExpired = entry -> timeLeft(Objects.requireNonNull(DeadlineTask.in(entry)), now) <= 0;
        while (true) {
            DeadlineTask task = DeadlineTask.in(queue.withdrawFirstIf(hasDeadline, hasExpired));
            if (task == null) {
                return queue.stream()
                        .map(DeadlineTask::in)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(first -> timeLeft(first, now))
                        .orElse(Parker.FOREVER);
            }
            hasWithdrawn = true;
            expire(task, false);
        }
    }

    /** Returns false if the task had been cancelled, and so does not count as expired. */
    private boolean expire(DeadlineTask task, boolean wasTaken) {
        rememberStage(task);
        if (task.isFutureDone()) {
            // A completion service hears of a cancellation only when its wrapper is cancelled too.
            PoolTask.abandonQuietly(task.entry);
            return false;
        }
        listener.taskExpired(wasTaken);
        limit.expired();
        timeouts.expired(task);
        return true;
    }

    /** Returns the time until the task's deadline, if that is still to come. */
    private long interruptIfOverrun(DeadlineTask task, long now) {
        boolean isInDependants = task.hasCompletedItsStage();
        long left = timeLeft(task, now);
        if (left > 0) {
            return left;
        }
        if (isInDependants && left > -DEPENDANTS_GRACE_NANOS) {
            return left + DEPENDANTS_GRACE_NANOS;
        }
        if (task.markOverrun()) {
            boolean hardlyQueued = task.waitNanos() < deadlineNanos / 4;
            if (isInDependants) {
                listener.taskOverran(hardlyQueued);
                timeouts.dependantsOverran(task);
            } else if (task.isFutureDone()) {
                // It was cancelled and left running, or is just about to end.
                task.interruptIfRunning();
            } else {
                listener.taskOverran(hardlyQueued);
                timeouts.overran(task);
            }
        }
        return Parker.FOREVER;
    }
}
