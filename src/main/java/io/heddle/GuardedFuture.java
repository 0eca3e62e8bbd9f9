package io.heddle;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The future of a task in a pool from a builder. It frees its worker before it completes, takes part in the search for
 * {@link Deadlocks}, and does not let its failure go unseen.
 */
class GuardedFuture<V extends @Nullable Object> extends TaskFuture<V> implements Guarded<V> {
    private volatile boolean onWorker;

    /** Written before the failure is published, and read after. */
    private @Nullable UnreadFailure unread;

    /** The runner whose task this is. Plain: a thread acts on it only if it is its own. */
    private @Nullable TaskRunner runner;

    GuardedFuture(Engine engine, Callable<V> task) {
        super(engine, task);
    }

    @Override
    public void run() {
        Engine owner = engine();
        TaskRunner current = owner == null ? null : owner.currentRunner();
        if (current == null) {
            super.run();
            return;
        }
        onWorker = true;
        runner = current.claimTask() ? current : null;
        try {
            super.run();
        } finally {
            runner = null;
        }
    }

    @Override
    protected void set(V result) {
        settle();
        super.set(result);
    }

    @Override
    protected void setException(Throwable failure) {
        settle();
        Engine owner = engine();
        UnreadFailure watched = owner == null ? null : UnreadFailure.watch(this, failure, owner.options());
        unread = watched;
        super.setException(failure);
        if (watched != null && isCancelled()) {
            watched.setRead(true);
        }
    }

    private void settle() {
        TaskRunner claimed = runner;
        if (claimed != null && claimed.isCurrent()) {
            claimed.settle();
        }
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        Engine owner = engine();
        try {
            return owner == null || isDone() ? super.get() : owner.deadlocks().await(this, super::get);
        } catch (ExecutionException failed) {
            setRead(true);
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            setRead(true);
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    @SuppressWarnings("MissingOverride")
    public Throwable exceptionNow() {
        return UnreadFailure.readNow(this, isDone() ? unread : null);
    }

    /** {@code invokeAll} waits by reading each future, which is not the caller's reading it. */
    static <T extends @Nullable Object> List<Future<T>> markUnread(List<Future<T>> futures) {
        for (Future<T> future : futures) {
            if (future instanceof GuardedFuture<T> guarded) {
                guarded.setRead(false);
            }
        }
        return futures;
    }

    private void setRead(boolean read) {
        if (isDone() && unread != null && !isCancelled()) {
            unread.setRead(read);
        }
    }

    @Override
    public boolean isOnWorker() {
        return onWorker;
    }

    @Override
    public void fail(Throwable failure) {
        setException(failure);
    }
}
