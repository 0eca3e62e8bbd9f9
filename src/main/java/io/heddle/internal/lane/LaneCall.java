package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.future.FutureTracker;
import io.heddle.internal.future.TrackedFuture;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.StageFeeder;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The task behind a lane's future. As a {@code FutureTask} it runs once at most, and keeps an interrupt from outliving
 * the run. Its state also decides who completes the future: the task if it ends first, and otherwise whoever stopped it.
 */
final class LaneCall<T extends @Nullable Object> extends PoolFuture<T>
        implements TrackedFuture<T>, StageFeeder, LaneFuture.Source {
    final LaneFuture<T> future;

    private final FutureOwner pool;
    private final OwnPoolWaits waits;
    private final Object submitted;

    /** The latest attempt to queue this call. */
    private volatile @Nullable LaneTask queued;

    private volatile @Nullable Thread thread;

    /** The runner whose current task this is. Only the task's thread uses it. */
    private @Nullable BuilderRunner runner;

    LaneCall(Callable<T> body, Object submitted, LaneFuture.Host lane, FutureOwner pool, OwnPoolWaits waits) {
        super(body);
        this.submitted = submitted;
        this.pool = pool;
        this.waits = waits;
        future = new LaneFuture<>(lane, this);
    }

    void queueAs(LaneTask task) {
        queued = task;
    }

    boolean hasStarted() {
        return thread != null;
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        BuilderRunner current = BuilderRunner.currentOf(pool.state());
        runner = current != null && current.claimTask() ? current : null;
        super.run();
    }

    /** A caller that gets the result and at once submits again must not be refused for the sake of this task. */
    private void settle() {
        LaneTask task = queued;
        if (task != null) {
            task.settle();
        }
        if (runner != null) {
            runner.countAsFinishedButBusy();
        }
    }

    @Override
    protected void set(T result) {
        settle();
        super.set(result);
        // The first completion in a JVM needs memory, to link the JDK's code.
        while (!isCancelled() && !future.isDone()) {
            try {
                future.completeByTask(result);
            } catch (OutOfMemoryError heapIsFull) {
                Parker.system.waitForMemory(this);
            }
        }
    }

    @Override
    protected void setException(Throwable failure) {
        if (!isCancelled()) {
            pool.countFailure(failure);
        }
        settle();
        super.setException(failure);
        if (!isCancelled()) {
            failFuture(failure);
        }
    }

    /** Null stands for a cancellation. Nobody else will complete the future, so without memory this waits until there is some. */
    private void failFuture(@Nullable Throwable failure) {
        while (!future.isDone()) {
            try {
                future.completeWithFailure(
                        failure == null
                                ? new CancellationException()
                                : failure instanceof CompletionException ? failure : new CompletionException(failure));
            } catch (OutOfMemoryError heapIsFull) {
                Parker.system.waitForMemory(this);
            }
        }
    }

    @Override
    public void stop(boolean interrupt) {
        StackRoom.requireDouble();
        LaneTask task = queued;
        if (super.cancel(interrupt && thread != Thread.currentThread()) && task != null && !hasStarted()) {
            waits.withdraw(task);
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return future.cancel(mayInterruptIfRunning);
    }

    /**
     * The task has left the queue, so this must not fail. It does not go through {@link #stop}, which asks for as much
     * stack as its caller has made sure of, and without memory it waits until there is some.
     */
    @Override
    public void abandon() {
        queued = null;
        super.cancel(false);
        failFuture(null);
    }

    @Override
    public void failStage(Throwable failure) {
        future.completeExceptionally(failure);
    }

    @Override
    public boolean hasOutcome() {
        return isDone() && !isCancelled();
    }

    @Override
    public void fail(Throwable failure) {
        failStage(failure);
    }

    @Override
    public boolean tellListener(Throwable failure) {
        FailureHandler handler = pool.unreadFailures().handler();
        LaneTask task = queued;
        DeadlineTask deadline = task == null ? null : DeadlineTask.in(task.body());
        if (deadline != null && hasOutcome()) {
            // The listener is no part of the task, so the task's deadline must not interrupt it.
            deadline.stopInterrupts();
        }
        handler.futureFailed(failure, submitted);
        return handler.hearsOfTasks();
    }

    @Override
    public void beforeWaiting(CompletableFuture<?> awaited, boolean isTimed) {
        LaneTask task = queued;
        if (task != null && waits.isOnWorker()) {
            waits.beforeWaiting(task, this, awaited, isTimed);
            if (!isTimed && awaited == future) {
                // Parked on this object, the worker shows the pool's deadlock watch which task it is waiting for.
                pool.beforeWaitingFor(this);
                OwnPoolWaits.await(this, Parker.FOREVER);
            }
        }
    }

    /** Called by a worker that needs this result next, and would rather run the task than wait for another worker. */
    void help(CompletableFuture<?> awaited) {
        LaneTask task = queued;
        if (task != null && waits.isOnWorker()) {
            waits.help(task, this, awaited);
        }
    }

    @Override
    public FutureTracker tracker() {
        return future.tracker;
    }

    @Override
    public boolean belongsTo(Object poolState) {
        return pool.state() == poolState && !isDone();
    }

    @Override
    public Object submitted() {
        return submitted;
    }

    @Override
    public String toString() {
        return submitted.toString();
    }
}
