package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A one-shot timer of a scheduler from a builder. Most are cancelled, so its {@link Guard} is made on first use. */
final class GuardedTimer<V extends @Nullable Object> extends CompactTimer<V> implements Guard.Holder<V> {
    private static final VarHandle GUARD = Handles.field(MethodHandles.lookup(), "guard", Guard.class);

    private volatile @Nullable Guard guard;

    GuardedTimer(Scheduler scheduler, Runnable task, long delayNanos) {
        super(scheduler, task, delayNanos);
    }

    GuardedTimer(Scheduler scheduler, Callable<V> task, long delayNanos) {
        super(scheduler, task, delayNanos);
    }

    @Override
    public Guard guard() {
        Guard current = guard;
        while (current == null) {
            GUARD.compareAndSet(this, (Guard) null, new Guard());
            current = guard;
        }
        return current;
    }

    /** A timer has to run and complete even while the heap is full. */
    private @Nullable Guard guardIfMemoryAllows() {
        try {
            return guard();
        } catch (OutOfMemoryError heapIsFull) {
            return null;
        }
    }

    @Override
    public void run() {
        // Made before the task runs, in case the task is what fills the heap.
        Guard unused = guardIfMemoryAllows();
        super.run();
    }

    @Override
    protected void setException(Throwable failure) {
        try {
            super.setException(failure);
        } catch (VirtualMachineError noRoomToCount) {
            failWithoutRunning(failure);
        }
        watch(failure);
    }

    private void watch(Throwable failure) {
        Guard current = guardIfMemoryAllows();
        if (current != null) {
            current.watch(this, failure, scheduler.engine().unreadFailures());
        }
    }

    @Override
    public void fail(Throwable failure) {
        failWithoutRunning(failure);
        watch(failure);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        scheduler.engine().deadlocks().awaitIfWorker(this);
        try {
            return super.get();
        } catch (ExecutionException failed) {
            guard().setRead(this, true);
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            guard().setRead(this, true);
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    public Throwable exceptionNow() {
        return Guard.readFailure(this);
    }
}
