package io.heddle.internal.future;

import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.Failures;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a task in a builder's pool. Its {@link FutureTracker} notes whether a failure is read. It counts its
 * task as finished just before it completes, so that a caller who gets the result and submits again finds the worker
 * free.
 */
class TrackedTaskFuture<V extends @Nullable Object> extends TaskFuture<V> implements TrackedFuture<V> {
    private final FutureTracker tracker = new FutureTracker();

    /** The runner whose current task this is. Plain, and pairs with nothing: a thread uses only its own runner. */
    private @Nullable BuilderRunner runner;

    /** What the pool has failed this future with, as for a deadline, perhaps while the task was running. */
    private volatile @Nullable Throwable imposedFailure;

    TrackedTaskFuture(FutureOwner pool, Callable<V> task, Object submitted) {
        super(pool, task, submitted);
    }

    @Override
    public FutureTracker tracker() {
        return tracker;
    }

    @Override
    public void run() {
        FutureOwner owner = pool();
        BuilderRunner current = owner == null ? null : BuilderRunner.currentOf(owner.state());
        if (current == null) {
            super.run();
            return;
        }

        runner = current.claimTask() ? current : null;
        try {
            super.run();
        } finally {
            runner = null;
        }
    }

    @Override
    protected void set(V result) {
        try {
            countAsFinished();
        } finally {
            super.set(result);
        }
    }

    @Override
    protected void setException(Throwable failure) {
        FutureOwner owner = pool();
        Object task = submitted();
        try {
            countAsFinished();
            super.setException(failure);
        } catch (VirtualMachineError noRoomToCount) {
            failUncounted(failure);
        }
        Throwable imposed = imposedFailure;
        if (imposed != null) {
            // The future may hold that one, and then this is the only trace of what the task threw.
            Failures.attach(imposed, failure);
        }
        if (owner != null && !isCancelled() && (imposed == null || hasFailedWith(failure))) {
            watch(failure, task, owner);
        }
    }

    private void watch(Throwable failure, Object task, FutureOwner owner) {
        FailureHandler handler = owner.unreadFailures().handler();
        if (handler.hearsOfTasks()) {
            handler.futureFailed(failure, task);
        } else {
            tracker.watch(this, failure, owner.unreadFailures());
        }
    }

    private void countAsFinished() {
        BuilderRunner claimed = runner;
        if (claimed != null && claimed.isCurrent()) {
            claimed.countAsFinished();
        }
    }

    @Override
    public void fail(Throwable failure) {
        failOwnFuture(failure, Runnable::run);
    }

    private boolean hasFailedWith(Throwable failure) {
        try {
            if (isDone()) {
                super.get();
            }
            return false;
        } catch (ExecutionException failed) {
            return failed.getCause() == failure;
        } catch (CancellationException | InterruptedException otherFate) {
            return false;
        }
    }

    @Override
    public boolean failOwnFuture(Throwable failure, Executor notices) {
        FutureOwner owner = pool();
        Object task = submitted();
        imposedFailure = failure;
        failUncounted(failure);
        // A running task may have completed first, and then nobody can read this failure.
        if (owner != null && hasFailedWith(failure)) {
            if (owner.unreadFailures().handler().hearsOfTasks()) {
                notices.execute(() -> watch(failure, task, owner));
            } else {
                watch(failure, task, owner);
            }
        }
        return true;
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        FutureOwner owner = pool();
        if (owner != null) {
            owner.beforeWaitingFor(this);
        }
        try {
            return super.get();
        } catch (ExecutionException failed) {
            tracker.setRead(this, true);
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            tracker.setRead(this, true);
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    public Throwable exceptionNow() {
        return FutureTracker.readFailure(this);
    }
}
