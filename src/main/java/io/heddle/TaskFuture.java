package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The future of a submitted task. All of its state is {@link FutureTask}'s. It adds a brief spin before {@code get}
 * parks, and tells the pool when it is cancelled.
 */
class TaskFuture<V extends @Nullable Object> extends FutureTask<V> {
    /** Dropped on completion, so that a kept result does not keep the pool. Plain: a stale read only costs a spin. */
    private @Nullable Engine engine;

    TaskFuture(Engine engine, Callable<V> task) {
        super(task);
        this.engine = engine;
    }

    /** Returns the engine, or null once this future is done. */
    final @Nullable Engine engine() {
        return engine;
    }

    final boolean belongsTo(Engine pool) {
        return engine == pool;
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        spin(Parker.FOREVER);
        return super.get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        long nanos = Math.max(Arguments.notNull(unit, "unit").toNanos(timeout), 0);
        return super.get(nanos - spin(nanos), TimeUnit.NANOSECONDS);
    }

    /** Returns the time spent. */
    private long spin(long limitNanos) {
        Engine owner = engine;
        return owner == null || isDone() ? 0 : owner.resultSpinner().spin(new Completion(), limitNanos);
    }

    /** Not a method reference, since a JVM's first lambda takes longer than making a pool. */
    private final class Completion implements BooleanSupplier {
        @Override
        public boolean getAsBoolean() {
            return isDone();
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        Engine owner = engine;
        if (owner == null) {
            return super.cancel(mayInterruptIfRunning);
        }
        StackRoom.require();
        owner.cancelledFutures().cancellationBegins();
        try {
            return super.cancel(mayInterruptIfRunning);
        } finally {
            owner.cancelledFutures().cancellationEnds();
        }
    }

    /** Cancels a future that takes up no room in the queue, and so gives the pool no reason to purge. */
    void cancelOutsideQueue() {
        engine = null;
        cancel(false);
    }

    @Override
    protected void setException(Throwable failure) {
        Engine owner = engine;
        if (owner != null && !isCancelled()) {
            owner.countFailure();
        }
        super.setException(failure);
    }

    /** Completes the future of a task that no worker ran, and that therefore counts as neither completed nor failed. */
    final void failWithoutRunning(Throwable failure) {
        super.setException(failure);
    }

    @Override
    protected void done() {
        engine = null;
    }
}
