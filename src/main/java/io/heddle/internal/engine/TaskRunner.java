package io.heddle.internal.engine;

import io.heddle.internal.queue.OwnSubmissions;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.WrappedTask;
import org.jspecify.annotations.Nullable;

/**
 * Runs one worker's tasks and counts them. A subclass says what happens around each task.
 *
 * <p>The count is one word that only the worker writes, so workers share nothing. Its lowest bit says whether a task is
 * running, and the other bits count the completed tasks. That count also serves as the number of the current task.
 */
public abstract class TaskRunner {
    /** Makes the runner of each new worker. */
    public interface Factory {
        TaskRunner newRunner();
    }

    private static final int RUNNING = 1;
    private static final int STATE_BITS = 1;
    private static final ThreadLocal<TaskRunner> CURRENT = new ThreadLocal<>();

    private final PoolState state;
    private final PoolListener listener;
    private final TaskClock clock;
    private final PaddedLong progress = new PaddedLong();
    private final CurrentEntry currentEntry = new CurrentEntry();

    /** The number of the latest task to be counted as failed. Several layers may notice one failure. */
    private long latestFailedTask = -1;

    /** The entry that the current task has claimed for this worker. Nobody else can reach it, so the worker must run it. */
    private @Nullable Runnable successor;

    /** The pool that a task last gave a stage to, and that task's number. Plain, and pairs with nothing: it is a hint. */
    private @Nullable PoolState stagePool;

    private long stageTask;

    /** Set before the worker's thread starts. */
    private WorkQueue.@Nullable Taker taker;

    protected TaskRunner(PoolState state, PoolListener listener, TaskClock clock) {
        this.state = state;
        this.listener = listener;
        this.clock = clock;
    }

    /** Runs the entry, with whatever the pool does before and after. What this throws ends the worker's thread. */
    protected abstract void invoke(Runnable entry, boolean startedTheWorker);

    /** Tells whether the pool may ask a future for its outcome even if the user has written its methods. */
    protected abstract boolean mayAskUsersFutures();

    /** Returns the current thread's runner, if it is a worker of the pool that has this state. */
    public static @Nullable TaskRunner current(PoolState state) {
        TaskRunner runner = CURRENT.get();
        return runner != null && runner.state == state ? runner : null;
    }

    /** Called on each of the worker's threads before its first task, and again if it fails for want of memory. */
    protected void attachToThread() {
        CURRENT.set(this);
    }

    protected void detachFromThread() {
        CURRENT.remove();
    }

    public final boolean isCurrent() {
        return CURRENT.get() == this;
    }

    protected final PoolState state() {
        return state;
    }

    final void takesFrom(WorkQueue.Taker source) {
        taker = source;
    }

    /** Returns null unless the queue keeps apart what this worker submits. */
    public final @Nullable OwnSubmissions ownSubmissions() {
        return taker == null ? null : taker.ownSubmissions();
    }

    final void countStart() {
        // Opaque, and pairs with nothing: only this worker's count changes, and no reader infers other writes from it.
        progress.setOpaque(progress.getOpaque() | RUNNING);
    }

    /** Runs a task whose start has been counted. */
    final void run(Runnable entry, boolean startedTheWorker) {
        // Clearing a stale interrupt may also clear the one from shutdownNow. That sets the state before it interrupts,
        // so the check below sees the state and restores the interrupt.
        Thread.interrupted();
        if (state.isStopped()) {
            Thread.currentThread().interrupt();
        }
        long number = taskNumber();

        boolean timed = clock.wantsToTime(number);
        try {
            if (timed) {
                currentEntry.renewIfOld(number);
                clock.start(number, entry, startedTheWorker);
            }
            currentEntry.set(entry);
            invoke(entry, startedTheWorker);
            countFailureIn(WrappedTask.unwrap(entry));
        } catch (Throwable failure) {
            countFailure(failure);
            throw failure;
        } finally {
            // Opaque: only this thread writes it.
            long running = progress.getOpaque() & RUNNING;
            if (timed && running != 0) {
                clock.stop(number, entry);
            }

            // Release pairs with the acquire in counts: whoever sees a task counted as completed sees what it did.
            progress.setRelease(progress.getOpaque() + running);
        }
    }

    protected final void setSuccessor(Runnable entry) {
        successor = entry;
    }

    final boolean hasSuccessor() {
        return successor != null;
    }

    final @Nullable Runnable takeSuccessor() {
        Runnable entry = successor;
        successor = null;
        return entry;
    }

    /** Says that the current task is only a way to run another entry. */
    public final void standFor(Runnable entry) {
        currentEntry.set(entry);
    }

    /** Takes back the start of the current task, which has turned out not to run. It is then neither counted nor timed. */
    public final void uncountTask() {
        // Opaque, and pairs with nothing, as in countStart.
        progress.setOpaque(progress.getOpaque() & ~RUNNING);
        currentEntry.clear();
    }

    protected final long taskNumber() {
        // Opaque: only this thread writes it.
        return progress.getOpaque() >> STATE_BITS;
    }

    /** Counts the current task as failed, once. */
    public final void countFailure(Throwable failure) {
        if (latestFailedTask != taskNumber()) {
            latestFailedTask = taskNumber();
            listener.taskFailed(failure);
        }
    }

    /**
     * A future catches what its task throws. So this asks a future that the pool did not make, and counts the current
     * task as failed if it holds a failure.
     */
    public final void countFailureIn(Runnable task) {
        Throwable failure = task instanceof PoolFuture ? null : ForeignTasks.failureIn(task, mayAskUsersFutures());
        if (failure != null) {
            countFailure(failure);
        }
    }

    /** Runs another task, such as a rejected one, inside the current one, and does not count its failure against that. */
    public final void runUncounted(Runnable other) {
        long before = latestFailedTask;
        latestFailedTask = taskNumber();
        try {
            other.run();
        } finally {
            latestFailedTask = before;
        }
    }

    /** An idle worker must not keep its last task in memory. After a stop it does, for the report. */
    final void beforeIdle() {
        if (!state.isStopped()) {
            currentEntry.clear();
        }
    }

    final void afterIdle() {
        clock.afterIdle();
    }

    /** Returns the number of the task that is running, or -1. */
    public final long runningTask() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return (current & RUNNING) == 0 ? -1 : current >> STATE_BITS;
    }

    /** Returns the entry that is running or has only just ended. In a stopped pool, that is the worker's last. */
    public final @Nullable Runnable currentEntry() {
        return currentEntry.get();
    }

    /**
     * Call this when a pool is given the task of a {@code CompletableFuture}. A worker that goes on to wait for one does not show
     * which, so this is how diagnosis knows what pool it waits for.
     */
    public static void noteStageFor(PoolState pool) {
        TaskRunner runner = CURRENT.get();
        if (runner != null) {
            runner.stagePool = pool;
            runner.stageTask = runner.taskNumber();
        }
    }

    /** Returns the pool that the running task last gave a stage to. */
    public final @Nullable PoolState stagePool() {
        return stageTask == runningTask() ? stagePool : null;
    }

    /** See {@link TaskClock#latestTiming}. */
    public final TaskClock.@Nullable Timing latestTiming() {
        return clock.latestTiming();
    }

    /** See {@link TaskClock#startOf}. */
    public final long startOf(long taskNumber, long fallback) {
        return clock.startOf(taskNumber, fallback);
    }

    final long completed() {
        // Acquire pairs with the release in run.
        return progress.getAcquire() >> STATE_BITS;
    }

    final TaskCounts counts() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return new TaskCounts((int) (current & RUNNING), current >> STATE_BITS);
    }
}
