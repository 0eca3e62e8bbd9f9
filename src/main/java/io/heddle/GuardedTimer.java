package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** To a one-shot timer what a {@link GuardedFuture} is to a task. */
final class GuardedTimer<V extends @Nullable Object> extends Timer<V> implements Guarded<V> {
    private volatile boolean onWorker;

    /** Written before the failure is published, and read after. */
    private @Nullable UnreadFailure unread;

    GuardedTimer(Scheduler scheduler, Callable<V> task, long delayNanos) {
        super(scheduler, task, delayNanos);
    }

    @Override
    public void run() {
        if (scheduler.engine().currentRunner() != null) {
            onWorker = true;
        }
        super.run();
    }

    @Override
    protected void setException(Throwable failure) {
        UnreadFailure watched =
                UnreadFailure.watch(this, failure, scheduler.engine().options());
        unread = watched;
        super.setException(failure);
        if (isCancelled()) {
            watched.setRead(true);
        }
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        try {
            return isDone() ? super.get() : scheduler.engine().deadlocks().await(this, super::get);
        } catch (ExecutionException failed) {
            exceptionNow();
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            exceptionNow();
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    @SuppressWarnings("MissingOverride")
    public Throwable exceptionNow() {
        return UnreadFailure.readNow(this, isDone() ? unread : null);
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
