package io.heddle.internal.task;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a task that was given to {@code execute}, when the pool needs more than the task itself: its decorated form,
 * the future inside it, or a way to compare it with futures. Methods such as {@code remove} and {@code shutdownNow}
 * unwrap it, so callers still see the original.
 */
public class WrappedTask implements PoolTask, ComparableTask {
    private final Runnable original;
    private final Runnable body;
    private final @Nullable Runnable inner;

    /**
     * Wraps a task.
     *
     * @param original what the caller holds
     * @param body what runs: the original, decorated if need be
     * @param inner the pool's own future, if the original is one, or is a completion service's wrapper around one
     */
    public WrappedTask(Runnable original, Runnable body, @Nullable Runnable inner) {
        this.original = original;
        this.body = body;
        this.inner = inner;
    }

    public final Runnable original() {
        return original;
    }

    public final Runnable body() {
        return body;
    }

    public final @Nullable Runnable inner() {
        return inner;
    }

    /** Returns what the caller holds for any entry of a queue. */
    public static Runnable unwrap(Runnable entry) {
        return entry instanceof WrappedTask wrapped ? wrapped.original : entry;
    }

    /** Returns what a wrapper around an entry has as its {@code inner}. */
    public static @Nullable Runnable ownFutureIn(Runnable entry) {
        return entry instanceof WrappedTask wrapped ? wrapped.inner : entry instanceof PoolFuture ? entry : null;
    }

    @Override
    public void run() {
        body.run();
    }

    @Override
    public Runnable executed() {
        return original;
    }

    @Override
    public Runnable innermost() {
        return inner != null ? inner : original;
    }

    /**
     * Cancelling a completion service's wrapper hands the future inside it to the service's consumer, so that future is
     * cancelled first.
     */
    @Override
    public void abandon() {
        PoolTask.abandon(innermost());
        releaseCompletionService();
    }

    @Override
    public boolean failOwnFuture(Throwable failure, Executor notices) {
        boolean failed = innermost() instanceof PoolTask own && own.failOwnFuture(failure, notices);
        if (failed) {
            releaseCompletionService();
        }
        return failed;
    }

    @Override
    public Object submitted() {
        return PoolTask.submittedOf(innermost());
    }

    private void releaseCompletionService() {
        if (inner != null && inner != original && original instanceof Future<?> wrapper) {
            wrapper.cancel(false);
        }
    }

    @Override
    public Object sortKey() {
        return original;
    }

    @Override
    public String toString() {
        return original.toString();
    }
}
