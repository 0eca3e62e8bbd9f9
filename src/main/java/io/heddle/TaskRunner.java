package io.heddle;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs one worker's tasks between the pool's hooks, and counts them. The count is one word that only the worker writes,
 * so workers share nothing: the number of completed tasks, above one bit that says whether a task is running.
 */
final class TaskRunner {
    private static final int RUNNING = 1;
    private static final int STATE_BITS = 1;

    private static final ThreadLocal<TaskRunner> CURRENT = new ThreadLocal<>();

    private final Control control;
    private final Hooks hooks;
    private final Options options;
    private final Meters meters;
    private final Stopwatch stopwatch;
    private final PaddedLong progress = new PaddedLong();

    // Both are null unless the pool grows before it queues.
    private final @Nullable Occupancy occupancy;
    private final FinishedTasks.@Nullable Counter finished;

    /** The latest task that the task in hand has submitted to this pool, if that is from a builder. */
    volatile @Nullable Subtask subtasks;

    private @Nullable ClassLoader contextClassLoader;

    /** The number of the latest task to have been counted as finished before it ended. */
    private long latestSettledTask = -1;

    /** The number of the latest task to be counted as failed. Several layers may notice one failure. */
    private long latestFailedTask = -1;

    /** Whether the next future that this thread runs is the task in hand, and not one that the task runs itself. */
    private boolean nextFutureIsTheTask;

    TaskRunner(
            Control control,
            Hooks hooks,
            Options options,
            Meters meters,
            Stopwatch stopwatch,
            @Nullable Occupancy occupancy) {
        this.occupancy = occupancy;
        finished = occupancy == null ? null : occupancy.newCounter();
        this.meters = meters;
        this.stopwatch = stopwatch;
        this.control = control;
        this.hooks = hooks;
        this.options = options;
    }

    /** Returns the current thread's runner, if it is a worker of the pool that has this control word. */
    static @Nullable TaskRunner current(Control control) {
        TaskRunner runner = CURRENT.get();
        return runner != null && runner.control == control ? runner : null;
    }

    void attachToThread() {
        CURRENT.set(this);
        contextClassLoader = Thread.currentThread().getContextClassLoader();
        if (finished != null) {
            finished.workerStarted();
        }
    }

    boolean isCurrent() {
        return CURRENT.get() == this;
    }

    void detachFromThread() {
        CURRENT.remove();
        if (finished != null) {
            finished.workerStopped();
        }
    }

    void countStart() {
        // Opaque, and pairs with nothing: that a task has started promises nothing about memory.
        progress.setOpaque(progress.getOpaque() | RUNNING);
    }

    /** Runs a task whose start has been counted. */
    void run(Runnable task, boolean startedTheWorker) {
        Thread thread = Thread.currentThread();
        // shutdownNow sets the state and then interrupts. So if this clears its interrupt, the state is seen below.
        Thread.interrupted();
        if (control.isStopped()) {
            thread.interrupt();
        }
        long number = taskNumber();
        boolean timed = stopwatch.isDue(number);
        try {
            if (timed) {
                stopwatch.start(number, task, startedTheWorker);
            }
            if (options.isFromBuilder()) {
                runGuarded(thread, task, startedTheWorker);
            } else {
                runBetweenHooks(thread, Carrier.original(task));
            }
            if (Tasks.isFailedForeignFuture(Carrier.original(task), options)) {
                countFailure();
            }
        } catch (Throwable failure) {
            countFailure();
            throw failure;
        } finally {
            if (timed) {
                stopwatch.stop(number, task);
            }
            // Release pairs with the acquire in counts: whoever sees a task counted as completed sees what it did.
            progress.setRelease((progress.getOpaque() | RUNNING) + 1);
        }
    }

    private void runBetweenHooks(Thread thread, Runnable task) {
        try {
            hooks.beforeExecute(thread, task);
        } catch (Throwable failure) {
            try {
                Tasks.abandon(task);
            } catch (Throwable second) {
                Failures.attach(failure, second);
            }
            throw failure;
        }
        try {
            task.run();
            hooks.afterExecute(task, null);
        } catch (Throwable failure) {
            hooks.afterExecute(task, failure);
            throw failure;
        }
    }

    /** A pool from a builder is of no subclass, so its hooks do nothing. */
    private void runGuarded(Thread thread, Runnable task, boolean startedTheWorker) {
        if (startedTheWorker) {
            // It did not come from the queue, or the queue counts it as withdrawn.
            latestSettledTask = taskNumber();
        } else if (occupancy != null && occupancy.watchesForeignFutures()) {
            watchForeignFuture(task);
        }
        boolean isFuture = isOwnFuture(task) || (task instanceof Carrier carrier && carrier.inner() != null);
        if (nextFutureIsTheTask != isFuture) {
            nextFutureIsTheTask = isFuture;
        }
        try {
            task.run();
        } catch (Throwable failure) {
            if (options.failureListener() == null) {
                throw failure;
            }
            countFailure();
            options.reportFailure(failure);
        } finally {
            if (finished != null && latestSettledTask != taskNumber()) {
                finished.taskFinished();
            }
            if (subtasks != null) {
                subtasks = null;
            }
            if (thread.getContextClassLoader() != contextClassLoader) {
                thread.setContextClassLoader(contextClassLoader);
            }
        }
    }

    private void watchForeignFuture(Runnable task) {
        try {
            Future<?> future = Tasks.foreignFutureOf(task);
            if (future != null && finished != null) {
                finished.watch(future);
            }
        } catch (Throwable notWatched) {
            // The task must run all the same. It then counts as finished when it ends.
        }
    }

    private long taskNumber() {
        // Opaque: only this thread writes it.
        return progress.getOpaque() >> STATE_BITS;
    }

    /** Counts the task in hand as failed, once. */
    void countFailure() {
        if (latestFailedTask != taskNumber()) {
            latestFailedTask = taskNumber();
            meters.failed.incrementAndGet();
        }
    }

    /** Runs a rejected task inside the task in hand, whose failure it is not. */
    void runUncounted(Runnable rejected) {
        long before = latestFailedTask;
        latestFailedTask = taskNumber();
        try {
            rejected.run();
        } finally {
            latestFailedTask = before;
        }
    }

    void afterIdle() {
        stopwatch.afterIdle();
    }

    /** Returns the number of the task that is running, or -1. */
    long runningTask() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return (current & RUNNING) == 0 ? -1 : current >> STATE_BITS;
    }

    long startOf(long taskNumber, long fallback) {
        return stopwatch.startOf(taskNumber, fallback);
    }

    @SuppressWarnings("ReferenceEquality") // Each pool has its own options.
    private boolean isOwnFuture(Runnable task) {
        Engine owner = task instanceof TaskFuture<?> future ? future.engine() : null;
        return owner != null && owner.options() == options;
    }

    /** Tells a future that is starting to run whether its completion settles the task in hand. */
    boolean claimTask() {
        boolean claimed = nextFutureIsTheTask;
        nextFutureIsTheTask = false;
        return claimed;
    }

    /**
     * Counts the task in hand as finished, since its future is about to complete. It is still running, but no longer a
     * reason to grow the pool or to refuse a task.
     */
    void settle() {
        if (finished != null && latestSettledTask != taskNumber()) {
            latestSettledTask = taskNumber();
            finished.taskFinished();
        }
    }

    /** Likewise, for another's future that is done. Any thread may call this. */
    void finishIfDone() {
        if (finished != null) {
            finished.countIfDone();
        }
    }

    long completed() {
        // Acquire pairs with the release in run.
        return progress.getAcquire() >> STATE_BITS;
    }

    TaskCounts counts() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return new TaskCounts((int) (current & RUNNING), current >> STATE_BITS);
    }
}
