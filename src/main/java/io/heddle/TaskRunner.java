package io.heddle;

import org.jspecify.annotations.Nullable;

/**
 * Runs one worker's tasks between the pool's hooks, and counts them.
 *
 * <p>The count is one word that only the worker writes, so workers share nothing: the number of completed tasks, above
 * two bits for the task in hand. A task is <em>settled</em> from the moment that its future is about to complete. It
 * still counts as running, but no longer as a reason to grow the pool or to refuse a task, so a caller that submits
 * again as soon as {@code get} returns finds the worker free.
 */
final class TaskRunner {
    private static final int RUNNING = 1;
    private static final int SETTLED = 2;
    private static final int STATE_BITS = 2;

    private static final ThreadLocal<TaskRunner> CURRENT = new ThreadLocal<>();

    private final Control control;
    private final Hooks hooks;
    private final Options options;
    private final Meters meters;
    private final Stopwatch stopwatch;
    private final PaddedLong progress = new PaddedLong();

    private @Nullable ClassLoader contextClassLoader;

    /** The number of the latest task to be counted as failed. Several layers may notice one failure. */
    private long latestFailedTask = -1;

    /** Whether the next future that this thread runs is the task in hand, and not one that the task runs itself. */
    private boolean nextFutureIsTheTask;

    TaskRunner(Control control, Hooks hooks, Options options, Meters meters, Stopwatch stopwatch) {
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
    }

    boolean isCurrent() {
        return CURRENT.get() == this;
    }

    void detachFromThread() {
        CURRENT.remove();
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
                runGuarded(thread, task);
            } else {
                runBetweenHooks(thread, task);
            }
            if (Tasks.isFailedForeignFuture(Carrier.original(task))) {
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
            progress.setRelease((progress.getOpaque() | RUNNING | SETTLED) + 1);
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
    private void runGuarded(Thread thread, Runnable task) {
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
            if (thread.getContextClassLoader() != contextClassLoader) {
                thread.setContextClassLoader(contextClassLoader);
            }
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
            meters.failed.increment();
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

    void settle() {
        // Opaque: the volatile write that completes the future comes next, and publishes this.
        progress.setOpaque(progress.getOpaque() | SETTLED);
    }

    /** Returns how many tasks are completed or settled. It only grows. */
    long finished() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return (current >> STATE_BITS) + ((current & SETTLED) == 0 ? 0 : 1);
    }

    TaskCounts counts() {
        // Acquire pairs with the release in run.
        long current = progress.getAcquire();
        return new TaskCounts((int) (current & RUNNING), current >> STATE_BITS);
    }
}
