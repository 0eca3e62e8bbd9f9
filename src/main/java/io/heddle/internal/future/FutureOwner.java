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

    /** Only a pool whose futures are tracked has these. */
    public UnreadFailures unreadFailures() {
        return Objects.requireNonNull(unreadFailures);
    }

    /** Counts the current task as failed. One that runs on another thread, as a rejected one may, is not the pool's. */
    public void countFailure() {
        TaskRunner runner = currentRunner();
        if (runner != null) {
            runner.countFailure();
        }
    }

    /** Likewise, if the current task has run another's future that holds a failure. */
    public void countFailureIn(Runnable task) {
        TaskRunner runner = currentRunner();
        if (runner != null) {
            runner.countFailureIn(task);
        }
    }

    private @Nullable TaskRunner currentRunner() {
        try {
            return TaskRunner.current(state);
        } catch (OutOfMemoryError notAWorker) {
            // Only a thread that has no runner needs memory to find that out. The future has to complete.
            return null;
        }
    }

    /** Call this before a wait without a time limit for one of the pool's futures. */
    public void beforeWaitingFor(Future<?> future) {
        if (!future.isDone() && currentRunner() != null) {
            listener.workerAwaitsFuture();
        }
    }
}
