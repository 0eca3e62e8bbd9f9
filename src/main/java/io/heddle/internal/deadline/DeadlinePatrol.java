package io.heddle.internal.deadline;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Patrol;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ends each task at its deadline, on a thread that does not depend on the workers. The next deadline is the first of
 * the {@link QueuedDeadlines}, or that of a task that is running.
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
    private final Backlog backlog;
    private final PoolListener listener;

    /** Null in a pool that has no deadline of its own, where only lanes give tasks one. */
    private final @Nullable DeadlineLimit limit;

    private final Notifiers notifiers;
    private final Timeouts timeouts;

    private volatile QueuedDeadlines queued;
    private volatile long nextLook;

    /** Only the patrol's thread uses it. */
    private boolean hasWithdrawn;

    public DeadlinePatrol(
            HelperThreads helpers,
            WorkerList workerList,
            FailureHandler failureHandler,
            PoolState state,
            GrowFirstSizing sizing,
            QueuedDeadlines queued,
            Backlog backlog,
            PoolListener listener,
            @Nullable DeadlineLimit limit) {
        super("deadlines", helpers, workerList);
        this.state = state;
        this.sizing = sizing;
        this.queued = queued;
        this.backlog = backlog;
        this.listener = listener;
        this.limit = limit;
        notifiers = new Notifiers(helpers.forJob("timeouts"));
        timeouts = new Timeouts(helpers, failureHandler, notifiers);
    }

    /** Lanes call this when they take over the order of the queue. */
    public void setQueuedDeadlines(QueuedDeadlines queued) {
        this.queued = queued;
    }

    /** Starts the clock of an entry, and returns what to queue in its place. */
    public Runnable withDeadline(Runnable entry, long nanos) {
        var task = new DeadlineTask(entry, Parker.system.nanoTime(), nanos, this);
        return new WrappedTask(WrappedTask.unwrap(entry), task, WrappedTask.ownFutureIn(entry));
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
        if (nextLook - task.submitted > task.nanos) {
            lookNow();
        }
    }

    @Override
    protected boolean isNeeded() {
        return sizing.tasksInFlight() > 0 || queued.nanosUntilNext(Parker.system.nanoTime()) != Parker.FOREVER;
    }

    @Override
    public void run(DeadlineTask task) {
        BuilderRunner runner = BuilderRunner.currentOf(state);
        long start = Parker.system.nanoTime();
        boolean isWorkersTask = runner != null && runner.deadlineTask() == null;
        if (task.timeLeft(start) <= 0) {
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
            if (limit != null) {
                limit.ended(task, start, overran);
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

    /** Tells whether somebody may have yet to be told of a missed deadline. */
    public boolean hasPendingNotices() {
        return notifiers.isBusy();
    }

    @Override
    public void poolTerminated() {
        super.poolTerminated();
        notifiers.awaitAll();
    }

    private long endLateTasks() {
        long now = Parker.system.nanoTime();
        long interval = Math.min(limit == null ? Parker.FOREVER : limit.deadlineNanos(), LONGEST_INTERVAL_NANOS);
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

    /** Returns the time until the next deadline in the queue. */
    private long expireQueuedTasks(long now) {
        for (DeadlineTask task = queued.withdrawExpired(now); task != null; task = queued.withdrawExpired(now)) {
            hasWithdrawn = true;
            expire(task, false);
        }
        return queued.nanosUntilNext(now);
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
        if (limit != null) {
            limit.expired(task);
        }
        timeouts.expired(task);
        return true;
    }

    /** Returns the time until the task's deadline, if that is still to come. */
    private long interruptIfOverrun(DeadlineTask task, long now) {
        boolean isInDependants = task.hasCompletedItsStage();
        long left = task.timeLeft(now);
        if (left > 0) {
            return left;
        }
        if (isInDependants && left > -DEPENDANTS_GRACE_NANOS) {
            return left + DEPENDANTS_GRACE_NANOS;
        }
        if (task.markOverrun()) {
            boolean hardlyQueued = task.waitNanos() < task.nanos / 4;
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
