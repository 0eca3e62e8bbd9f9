package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The future of a task in a pool from a builder. It has a {@link Guard}, and frees its worker before it completes. */
class GuardedFuture<V extends @Nullable Object> extends TaskFuture<V> implements Guard.Holder<V> {
    private final Guard guard = new Guard();

    /** The runner whose task this is. Plain: a thread acts on it only if it is its own. */
    private @Nullable TaskRunner runner;

    GuardedFuture(Engine engine, Callable<V> task) {
        super(engine, task);
    }

    @Override
    public Guard guard() {
        return guard;
    }

    @Override
    public void run() {
        Engine owner = engine();
        TaskRunner current = owner == null ? null : owner.currentRunner();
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
            settle();
        } finally {
            super.set(result);
        }
    }

    @Override
    protected void setException(Throwable failure) {
        Engine owner = engine();
        try {
            settle();
            super.setException(failure);
        } catch (VirtualMachineError noRoomToCount) {
            failWithoutRunning(failure);
        }
        watch(failure, owner);
    }

    private void watch(Throwable failure, @Nullable Engine owner) {
        if (owner != null) {
            guard.watch(this, failure, owner.unreadFailures());
        }
    }

    private void settle() {
        TaskRunner claimed = runner;
        if (claimed != null && claimed.isCurrent()) {
            claimed.settle();
        }
    }

    @Override
    public void fail(Throwable failure) {
        Engine owner = engine();
        failWithoutRunning(failure);
        watch(failure, owner);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        Engine owner = engine();
        if (owner != null) {
            owner.deadlocks().awaitIfWorker(this);
        }
        try {
            return super.get();
        } catch (ExecutionException failed) {
            guard.setRead(this, true);
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            guard.setRead(this, true);
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    public Throwable exceptionNow() {
        return Guard.readFailure(this);
    }
}
