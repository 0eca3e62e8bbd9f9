package io.heddle.internal.future;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.TaskClock;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.FailureHandler;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of a pool from a builder. Such a pool has no subclass, so there are no hooks to call. Instead this
 * gives failures to the pool's listener, restores the thread's class loader, and counts each task as finished just
 * before its future completes, so that a caller who submits again at once finds the worker free.
 *
 * <p>Only the worker's thread touches it, except that any thread may read its volatile fields.
 */
public final class BuilderRunner extends TaskRunner {
    private final FailureHandler failureHandler;
    private final CompletionCounter finished;

    /** The head of the chain of tasks that the current task has submitted to this pool. */
    private volatile @Nullable Subtask subtasks;

    /** The running task, if it has a deadline, for the thread that watches those. */
    private volatile @Nullable Runnable deadlineTask;

    /** Whether the running task is in a wait that has no time limit, although it wakes now and then. */
    private volatile boolean isPolling;

    private @Nullable ClassLoader contextClassLoader;
    private boolean hasStarted;

    /** Whether the worker is counted as busy with a task that the queue's counts omit. */
    private boolean isStillBusy;

    /** The number of the latest task to have been counted as finished before it ended. */
    private long latestSettledTask = -1;

    /** Whether the next future that this thread runs is the current task, and not one that the task runs itself. */
    private boolean nextFutureIsTheTask;

    public BuilderRunner(
            PoolState state,
            PoolListener listener,
            TaskClock clock,
            FailureHandler failureHandler,
            CompletionCounter finished) {
        super(state, listener, clock);
        this.failureHandler = failureHandler;
        this.finished = finished;
    }

    /** Returns the current thread's runner, if it is a worker of the builder's pool that has this state. */
    public static @Nullable BuilderRunner currentOf(PoolState state) {
        return (BuilderRunner) TaskRunner.current(state);
    }

    @Override
    protected void attachToThread() {
        super.attachToThread();
        contextClassLoader = Thread.currentThread().getContextClassLoader();
        if (!hasStarted) {
            finished.workerStarted();
            hasStarted = true;
        }
    }

    @Override
    protected void detachFromThread() {
        super.detachFromThread();
        finished.workerStopped();
    }

    @Override
    protected boolean mayAskUsersFutures() {
        return true;
    }

    @Override
    protected void invoke(Runnable entry, boolean startedTheWorker) {
        if (startedTheWorker) {
            // The queue's counts do not include this task: it either bypassed the queue or was withdrawn from it.
            latestSettledTask = taskNumber();
            isStillBusy = true;
            finished.uncountedTaskStarted();
        } else if (finished.wantsToWatch()) {
            watchForeignFuture(entry);
        }
        boolean isFuture = isOwnFuture(entry) || (entry instanceof WrappedTask wrapped && wrapped.inner() != null);
        if (nextFutureIsTheTask != isFuture) {
            nextFutureIsTheTask = isFuture;
        }
        try {
            entry.run();
        } catch (Throwable failure) {
            if (!failureHandler.hasListener() && !failureHandler.hearsOfTasks()) {
                throw failure;
            }
            countFailure(failure);
            failureHandler.report(failure, PoolTask.submittedOf(entry));
        } finally {
            cleanUp();
        }
    }

    private void cleanUp() {
        if (isStillBusy) {
            isStillBusy = false;
            finished.uncountedTaskEnded();
        } else if (latestSettledTask != taskNumber()) {
            finished.taskFinished();
        }
        if (subtasks != null) {
            subtasks = null;
        }
        Thread thread = Thread.currentThread();
        if (thread.getContextClassLoader() != contextClassLoader) {
            thread.setContextClassLoader(contextClassLoader);
        }
    }

    private void watchForeignFuture(Runnable entry) {
        try {
            Runnable task = PoolTask.innermostOf(entry);
            Future<?> future = task instanceof TaskFuture ? null : ForeignTasks.futureOf(task);
            if (future != null) {
                finished.watch(future);
            }
        } catch (Throwable notWatched) {
            // The task must run all the same. It then counts as finished when it ends.
        }
    }

    private boolean isOwnFuture(Runnable entry) {
        return entry instanceof TaskFuture<?> future && future.belongsTo(state());
    }

    /**
     * Tells a future that is starting to run whether it is the worker's current task, and so should call
     * {@link #countAsFinished}. A future that a task runs inside itself is not.
     */
    public boolean claimTask() {
        boolean claimed = nextFutureIsTheTask;
        nextFutureIsTheTask = false;
        return claimed;
    }

    /**
     * Counts the current task as finished, since its future is about to complete. It is still running, but is no longer
     * a reason to grow the pool or to refuse a task.
     */
    void countAsFinished() {
        if (latestSettledTask != taskNumber()) {
            latestSettledTask = taskNumber();
            finished.taskFinished();
        }
    }

    /** Like {@link #countAsFinished}, for a future whose dependants may keep this worker busy. The pool may grow meanwhile. */
    public void countAsFinishedButBusy() {
        if (latestSettledTask != taskNumber()) {
            isStillBusy = true;
            finished.uncountedTaskStarted();
            countAsFinished();
        }
    }

    /** Tells whether {@link #continueWith} may be called. It may not once the current task counts as finished. */
    public boolean mayContinue() {
        return latestSettledTask != taskNumber() && finished.mayContinue();
    }

    /**
     * Has this worker run an entry next that has never been in the queue. It takes the current task's place among those in
     * flight, so the worker never looks free in between.
     */
    public void continueWith(Runnable entry) {
        latestSettledTask = taskNumber();
        setSuccessor(entry);
        finished.taskContinued();
    }

    public @Nullable Subtask subtasks() {
        return subtasks;
    }

    /** Notes that the current task has put an entry into this pool's queue. */
    public void addSubtask(Runnable entry, BlockingQueue<Runnable> queue) {
        Subtask earlier = subtasks;
        subtasks = Subtask.add(earlier, entry, queue);
    }

    public boolean isPolling() {
        return isPolling;
    }

    public void setPolling(boolean polling) {
        isPolling = polling;
    }

    public @Nullable Runnable deadlineTask() {
        return deadlineTask;
    }

    public void setDeadlineTask(@Nullable Runnable task) {
        deadlineTask = task;
    }
}
