package io.heddle.internal.future;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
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
public class TaskFuture<V extends @Nullable Object> extends PoolFuture<V> {
    /**
     * Cleared on completion, so that keeping a future does not keep its pool in memory. Plain, and pairs with nothing:
     * a stale read only costs a spin.
     */
    private @Nullable FutureOwner pool;

    /**
     * What the caller submitted. It is cleared on completion, unless the pool may hand this future back. Plain, and
     * pairs with nothing: whoever is handed the future has it from the queue, a worker or the thread that cancelled it.
     */
    private @Nullable Object submitted;

    TaskFuture(FutureOwner pool, Callable<V> task, @Nullable Object submitted) {
        super(task);
        this.pool = pool;
        this.submitted = submitted;
    }

    @Override
    public Object submitted() {
        Object known = submitted;
        return known != null ? Agents.submitted(known) : this;
    }

    /** Returns the pool, or null once this future is done. */
    final @Nullable FutureOwner pool() {
        return pool;
    }

    @Override
    public final boolean belongsTo(Object poolState) {
        FutureOwner current = pool;
        return current != null && current.state() == poolState;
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
        FutureOwner owner = pool;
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
        FutureOwner owner = pool;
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

    /**
     * Cancels a future that is not in the queue. Clearing {@code pool} first keeps this from counting towards a purge.
     */
    @Override
    public void abandon() {
        pool = null;
        cancel(false);
    }

    @Override
    protected void setException(Throwable failure) {
        FutureOwner owner = pool;
        if (owner != null && !isCancelled()) {
            owner.countFailure(failure);
        }
        super.setException(failure);
    }

    @Override
    protected void done() {
        FutureOwner owner = pool;
        if (owner != null && !owner.state().isStopped()) {
            submitted = null;
        }
        pool = null;
    }
}
