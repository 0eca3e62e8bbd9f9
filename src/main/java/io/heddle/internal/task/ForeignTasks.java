package io.heddle.internal.task;

import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What a pool can find out about a task that it did not make, and do for whoever waits for one. */
public final class ForeignTasks {
    private ForeignTasks() {}

    /**
     * Cancels a task that will never run, if it is a future. A completion service's wrapper is left alone, since
     * cancelling it would hand the service's consumer an inner future that never completes.
     */
    static void abandon(Runnable task) {
        if (task instanceof Future<?> future && !isCompletionServiceWrapper(task)) {
            if (Stages.isStageTask(task)) {
                Stages.fail(task, new CancellationException("The pool dropped this stage's task without running it"));
            }
            future.cancel(false);
        }
    }

    /** Returns the future that a caller holds for a task that has not started, if it has one. */
    public static @Nullable Future<?> futureOf(Runnable task) {
        if (!(task instanceof Future<?> future)) {
            return null;
        }
        return Stages.isStageTask(task) ? Stages.of(task) : future;
    }

    public static boolean isCompletionServiceWrapper(Runnable task) {
        return task instanceof FutureTask && task.getClass().getNestHost() == ExecutorCompletionService.class;
    }

    /**
     * Returns the failure that a task holds, if it is a future and has run. It never throws.
     *
     * @param mayRunUsersCode whether to ask even a future whose methods the user has written
     */
    public static @Nullable Throwable failureIn(Runnable task, boolean mayRunUsersCode) {
        try {
            if (task instanceof ForkJoinTask<?> forked) {
                return forked.isCompletedAbnormally() && !forked.isCancelled() ? forked.getException() : null;
            }
            return task instanceof Future<?> future && (mayRunUsersCode || PlainFutures.runsOnlyJdkCode(future))
                    ? failureOf(future)
                    : null;
        } catch (Throwable noAnswer) {
            return null;
        }
    }

    /** Tells whether a future is done, and not by being cancelled or timed out while its task goes on running. */
    public static boolean wasCompletedByItsTask(Future<?> future) {
        try {
            return future.isDone() && !future.isCancelled() && !(failureOf(future) instanceof TimeoutException);
        } catch (Exception noAnswer) {
            return false;
        }
    }

    private static @Nullable Throwable failureOf(Future<?> future) throws InterruptedException, TimeoutException {
        // Guava's get throws for an interrupt even when the future is done.
        boolean interrupted = Thread.interrupted();
        try {
            if (future.isDone() && !future.isCancelled()) {
                future.get(0, TimeUnit.NANOSECONDS);
            }
            return null;
        } catch (ExecutionException failed) {
            return Objects.requireNonNullElse(failed.getCause(), failed);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
