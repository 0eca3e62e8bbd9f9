package io.heddle.internal.future;

import io.heddle.internal.engine.CancelledFutures;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.failure.UnreadFailures;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Spinner;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What the futures of one pool need from it. */
public final class FutureOwner {
    private final Spinner resultSpinner = new Spinner(Parker.system);
    private final PoolState state;
    private final CancelledFutures cancelledFutures;
    private final PoolListener listener;
    private final @Nullable UnreadFailures unreadFailures;

    public FutureOwner(
            PoolState state,
            CancelledFutures cancelledFutures,
            PoolListener listener,
            @Nullable UnreadFailures unreadFailures) {
        this.state = state;
        this.cancelledFutures = cancelledFutures;
        this.listener = listener;
        this.unreadFailures = unreadFailures;
    }

    public PoolState state() {
        return state;
    }

    Spinner resultSpinner() {
        return resultSpinner;
    }

    CancelledFutures cancelledFutures() {
        return cancelledFutures;
    }

    /** Call this only for a builder's pool, since no other tracks unread failures. */
    public UnreadFailures unreadFailures() {
        return Objects.requireNonNull(unreadFailures);
    }

    /**
     * Counts the current task as failed, unless this thread is not the pool's worker, as when a caller runs a rejected
     * task.
     */
    public void countFailure(Throwable failure) {
        TaskRunner runner = currentRunner();
        if (runner != null) {
            runner.countFailure(failure);
        }
    }

    /**
     * Like {@link #countFailure}, but only if the given task is a future from outside the pool that holds a failure.
     */
    public void countFailureIn(Runnable task) {
        TaskRunner runner = task instanceof Future ? currentRunner() : null;
        if (runner != null) {
            runner.countFailureIn(task);
        }
    }

    private @Nullable TaskRunner currentRunner() {
        try {
            return TaskRunner.current(state);
        } catch (OutOfMemoryError notAWorker) {
            // A worker's lookup allocates nothing, so this is not a worker. Throwing would leave the future incomplete.
            return null;
        }
    }

    /**
     * A worker that waits for its own pool can deadlock it. Call this before an untimed wait, to alert the listeners.
     */
    public void beforeWaitingFor(Future<?> future) {
        if (!future.isDone() && currentRunner() != null) {
            listener.workerAwaitsFuture();
        }
    }
}
