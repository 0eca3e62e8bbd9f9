package io.heddle.internal.engine;

import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.WrappedTask;
import org.jspecify.annotations.Nullable;

/**
 * Runs one worker's tasks and counts them. A subclass says what happens around each task.
 *
 * <p>The count is one word that only the worker writes, so workers share nothing. It holds the number of completed
 * tasks, above one bit that says whether a task is running. That number is also the number of the current task.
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

    /** The number of the latest task to be counted as failed. Several layers may notice one failure. */
    private long latestFailedTask = -1;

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

    /** Called on the worker's thread before its first task, and again if it fails for want of memory. */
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

    final void countStart() {
        // Opaque, and pairs with nothing: that a task has started promises nothing about memory.
        progress.setOpaque(progress.getOpaque() | RUNNING);
    }

    /** Runs a task whose start has been counted. */
    final void run(Runnable entry, boolean startedTheWorker) {
        // shutdownNow sets the state and then interrupts. So if this clears its interrupt, the state is seen below.
        Thread.interrupted();
        if (state.isStopped()) {
            Thread.currentThread().interrupt();
        }
        long number = taskNumber();
        boolean timed = clock.wantsToTime(number);
        try {
            if (timed) {
                clock.start(number, entry, startedTheWorker);
            }
            invoke(entry, startedTheWorker);
            countFailureIn(WrappedTask.unwrap(entry));
        } catch (Throwable failure) {
            countFailure();
            throw failure;
        } finally {
            if (timed) {
                clock.stop(number, entry);
            }
            // Release pairs with the acquire in counts: whoever sees a task counted as completed sees what it did.
            progress.setRelease((progress.getOpaque() | RUNNING) + 1);
        }
    }

    protected final long taskNumber() {
        // Opaque: only this thread writes it.
        return progress.getOpaque() >> STATE_BITS;
    }

    /** Counts the current task as failed, once. */
    public final void countFailure() {
        if (latestFailedTask != taskNumber()) {
            latestFailedTask = taskNumber();
            listener.taskFailed();
        }
    }

    /** Counts the current task as failed if what it ran is another's future, which has kept a failure to itself. */
    public final void countFailureIn(Runnable task) {
        if (!(task instanceof PoolFuture) && ForeignTasks.holdsFailure(task, mayAskUsersFutures())) {
            countFailure();
        }
    }

    /** Runs a rejected task inside the current task, whose failure it is not. */
    final void runUncounted(Runnable rejected) {
        long before = latestFailedTask;
        latestFailedTask = taskNumber();
        try {
            rejected.run();
        } finally {
            latestFailedTask = before;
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
