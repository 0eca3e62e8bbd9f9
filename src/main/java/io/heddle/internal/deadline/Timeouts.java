package io.heddle.internal.deadline;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.Stages;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.NamedThreadFactory;
import io.heddle.internal.util.Text;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Tells whoever waits for a task that it has missed its deadline, and then interrupts it if it is running. In that
 * order, the future holds the timeout and not whatever the interrupt makes the task throw.
 *
 * <p>Completing another's future, or calling the failure listener, runs the user's code, which may block. So that is
 * done on other threads, where it delays no other task's deadline. If they fall far behind, the caller does it itself.
 */
final class Timeouts {
    private static final int MOST_THREADS = 4;
    private static final int MOST_WAITING = 10_000;
    private static final long KEEP_ALIVE_MILLIS = 200;
    private static final long FULL_HEAP_PAUSE_NANOS = 50_000_000;

    private final String title;
    private final String deadline;
    private final FailureHandler failureHandler;
    private final ThreadPoolExecutor notifiers;

    Timeouts(String poolName, long deadlineNanos, FailureHandler failureHandler) {
        title = Text.title(poolName);
        deadline = Text.duration(deadlineNanos);
        this.failureHandler = failureHandler;
        notifiers = new ThreadPoolExecutor(
                MOST_THREADS,
                MOST_THREADS,
                KEEP_ALIVE_MILLIS,
                TimeUnit.MILLISECONDS,
                new LinkedBlockingQueue<>(MOST_WAITING),
                new NamedThreadFactory("timeouts-of-" + poolName, true));
        notifiers.allowCoreThreadTimeOut(true);
    }

    void expired(TimedTask task) {
        announce(task, " did not start a task within its deadline of ");
    }

    void overran(TimedTask task) {
        announce(task, " interrupted a task that was still running after its deadline of ");
    }

    /** Nobody else will settle the task, so without memory this waits until there is some. */
    private void announce(TimedTask task, String what) {
        while (true) {
            try {
                tryToAnnounce(task, what);
                return;
            } catch (OutOfMemoryError heapIsFull) {
                Parker.system.parkKeepingInterrupt(this, FULL_HEAP_PAUSE_NANOS);
            }
        }
    }

    private void tryToAnnounce(TimedTask task, String what) {
        var timeout = new TimeoutException(title + what + deadline);
        if (task.entry instanceof PoolTask own && own.failOwnFuture(timeout)) {
            task.interruptIfRunning();
            return;
        }
        if (!(PoolTask.innermostOf(task.entry) instanceof Future)) {
            task.interruptIfRunning();
        }
        Runnable notice = () -> notifyUser(task, timeout);
        try {
            notifiers.execute(notice);
        } catch (RejectedExecutionException | OutOfMemoryError farBehindOrNoThread) {
            notice.run();
        }
    }

    private void notifyUser(TimedTask task, TimeoutException timeout) {
        Runnable innermost = PoolTask.innermostOf(task.entry);
        CompletableFuture<?> stage = task.stage() != null ? task.stage() : Stages.of(innermost);
        try {
            if (stage != null) {
                failStage(stage, task, timeout);
            } else {
                // Any other future can only be cancelled, so the listener is told why.
                PoolTask.abandonQuietly(task.entry);
                task.interruptIfRunning();
                failureHandler.report(timeout);
            }
        } catch (UnsupportedOperationException minimalStage) {
            task.interruptIfRunning();
            failureHandler.report(timeout);
        }
    }

    /** Completing a stage runs all that depends on it, and the interrupt should not have to wait for that. */
    private static void failStage(CompletableFuture<?> stage, TimedTask task, TimeoutException timeout) {
        CompletableFuture<?> unused = stage.whenComplete((result, failure) -> task.interruptIfRunning());
        stage.completeExceptionally(timeout);
    }
}
