package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.TrackedFuture;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a task that waits for a lane's future from waiting for itself. It may hold the key that the awaited task needs,
 * which is a deadlock. Or it may hold the worker, or the last of its tenant's threads. It then lends that to the awaited
 * task, so no more tasks make progress at once than the limits allow.
 */
final class OwnPoolWaits {
    /** Whether the awaited task can get a worker changes without notice, so a helper looks again this often. */
    private static final long RECHECK_NANOS = 5_000_000;

    private final String title;
    private final LaneQueue lanes;
    private final PoolState state;
    private final GrowFirstSizing sizing;
    private final WorkerSet workers;
    private final Backlog backlog;

    OwnPoolWaits(
            String title,
            LaneQueue lanes,
            PoolState state,
            GrowFirstSizing sizing,
            WorkerSet workers,
            Backlog backlog) {
        this.title = title;
        this.lanes = lanes;
        this.state = state;
        this.sizing = sizing;
        this.workers = workers;
        this.backlog = backlog;
    }

    boolean isOnWorker() {
        return TaskRunner.current(state) != null;
    }

    /** Frees the place of a task that nobody waits for any longer. */
    void withdraw(LaneTask task) {
        if (lanes.remove(task)) {
            backlog.entriesLeft();
        }
    }

    /** {@code awaited} is the future of {@code call}, or a stage that depends on it. */
    void beforeWaiting(LaneTask task, TrackedFuture<?> call, Future<?> awaited, boolean isTimed) {
        if (failsAsDeadlock(task, call)) {
            return;
        }
        Tenant<?> tenant = tenantOf(task);
        // After a timed wait the caller would go on beside the task to which it had lent its place.
        if (!isTimed && hasThreadLimit(tenant) && tenant == callersTenant()) {
            helpUntilStarted(task, call, awaited, false);
        }
    }

    /** Returns once the task has started. It may run on this thread, unless it needs one of its own. */
    void help(LaneTask task, TrackedFuture<?> call, Future<?> awaited) {
        if (!failsAsDeadlock(task, call)) {
            boolean needsOwnThread = task.key != null
                    || hasThreadLimit(tenantOf(task))
                    || DeadlineTask.in(task.body()) != null
                    || Parker.isVirtual(Thread.currentThread());
            helpUntilStarted(task, call, awaited, !needsOwnThread);
        }
    }

    private boolean failsAsDeadlock(LaneTask task, TrackedFuture<?> call) {
        LaneTask holder = lanes.order.holderFor(task);
        boolean isDeadlock = holder != null && holder != task && holder.thread == Thread.currentThread();
        if (isDeadlock) {
            call.fail(new IllegalStateException(title + " is in a deadlock: a task waits for this later task of its own"
                    + " key, which cannot start before it ends. Do not wait, or submit this task without the key."));
        }
        return isDeadlock;
    }

    private void helpUntilStarted(LaneTask task, Future<?> call, Future<?> awaited, boolean mayRunHere) {
        while (task.thread == null
                && !call.isDone()
                && !awaited.isDone()
                && !Thread.currentThread().isInterrupted()) {
            if (helpOnce(task, mayRunHere)) {
                return;
            }
            // The deadlock watch takes a timed wait to end by itself, unless it is told otherwise.
            BuilderRunner runner = Objects.requireNonNull(BuilderRunner.currentOf(state));
            runner.setPolling(true);
            try {
                await(call, RECHECK_NANOS);
            } finally {
                runner.setPolling(false);
            }
        }
    }

    /** Starts the task, or the one that holds its key, if no worker could. Tells whether it has started the task itself. */
    private boolean helpOnce(LaneTask task, boolean mayRunHere) {
        StackRoom.requireDouble();
        LaneTask next = lanes.order.holderFor(task);
        Runnable taken = next != null && isStuck(next) ? lanes.takeToRun(next) : null;
        if (taken == null) {
            return false;
        }
        backlog.entriesLeft();
        if (mayRunHere || !startsSpareFor(taken)) {
            runHere(taken);
        }
        return next == task;
    }

    /** The two tasks share a thread, so afterwards its interrupt is set right: each may have got the other's. */
    private void runHere(Runnable taken) {
        BuilderRunner runner = Objects.requireNonNull(BuilderRunner.currentOf(state));
        runner.runUncounted(taken);
        if (hasCancelledFuture(taken)) {
            Thread.interrupted();
        }
        if (isStopped(runner)) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isStopped(BuilderRunner runner) {
        return state.isStopped()
                || hasCancelledFuture(runner.currentEntry())
                || (runner.deadlineTask() instanceof DeadlineTask task && task.timeLeft(Parker.system.nanoTime()) <= 0);
    }

    private static boolean hasCancelledFuture(@Nullable Runnable entry) {
        return entry != null && PoolTask.innermostOf(entry) instanceof Future<?> future && future.isCancelled();
    }

    private boolean startsSpareFor(Runnable taken) {
        try {
            return workers.startSpare(taken);
        } catch (Throwable noThread) {
            Failures.report(noThread);
            return false;
        }
    }

    private boolean isStuck(LaneTask task) {
        Tenant<?> tenant = tenantOf(task);
        boolean isAtItsLimit = tenant != null && tenant.running >= tenant.share.maxThreads();
        return isAtItsLimit ? tenant == callersTenant() : sizing.tasksInFlight() > sizing.ceiling();
    }

    private static boolean hasThreadLimit(@Nullable Tenant<?> tenant) {
        return tenant != null && tenant.hasThreadLimit();
    }

    private @Nullable Tenant<?> callersTenant() {
        return tenantOf(
                LaneTask.in(Objects.requireNonNull(TaskRunner.current(state)).currentEntry()));
    }

    private static @Nullable Tenant<?> tenantOf(@Nullable LaneTask task) {
        return task == null || task.standing == null ? null : task.standing.tenant;
    }

    /** Waits until the call is over, the time is up, or the thread is interrupted, which it then still is. */
    static void await(Future<?> call, long nanos) {
        try {
            if (nanos == Parker.FOREVER) {
                call.get();
            } else {
                call.get(nanos, TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | CancellationException | TimeoutException seenByTheCaller) {
            // The caller goes on to ask the future itself.
        }
    }
}
