package io.heddle.internal.timer;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.future.FutureTracker;
import io.heddle.internal.future.TrackedFuture;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.Handles;
import io.heddle.internal.util.MemoryShortage;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A one-shot timer of a scheduler from a builder, whose failure is reported if nobody reads it. Most timers are
 * cancelled, so the {@link FutureTracker} is made on first use. A compare-and-set ensures that all threads get the same
 * one.
 */
final class TrackedTask<V extends @Nullable Object> extends CompactTask<V> implements TrackedFuture<V> {
    private static final VarHandle TRACKER = Handles.field(MethodHandles.lookup(), "tracker", FutureTracker.class);

    private volatile @Nullable FutureTracker tracker;

    /** As in {@link CallableTask}. */
    private @Nullable Object submitted;

    TrackedTask(ScheduledTask.Owner scheduler, Runnable task, Object submitted, long delayNanos) {
        super(scheduler, task, delayNanos);
        this.submitted = submitted;
    }

    TrackedTask(ScheduledTask.Owner scheduler, Callable<V> task, Object submitted, long delayNanos) {
        super(scheduler, task, delayNanos);
        this.submitted = submitted;
    }

    @Override
    public Object submitted() {
        Object known = submitted;
        return known != null ? Agents.submitted(known) : this;
    }

    @Override
    protected void done() {
        super.done();
        if (!mayBeHandedBack()) {
            submitted = null;
        }
    }

    @Override
    public FutureTracker tracker() {
        FutureTracker current = tracker;
        while (current == null) {
            TRACKER.compareAndSet(this, (FutureTracker) null, new FutureTracker());
            current = tracker;
        }
        return current;
    }

    /** A timer has to run and complete even while the heap is full. */
    private @Nullable FutureTracker trackerIfMemoryAllows() {
        try {
            return tracker();
        } catch (OutOfMemoryError heapIsFull) {
            MemoryShortage.ranOut();
            return null;
        }
    }

    @Override
    public void run() {
        // Made before the task runs, in case the task is what fills the heap.
        FutureTracker unused = MemoryShortage.isWorthAsking() ? trackerIfMemoryAllows() : null;
        super.run();
    }

    @Override
    protected void setException(Throwable failure) {
        Object task = submitted();
        try {
            super.setException(failure);
        } catch (VirtualMachineError noRoomToCount) {
            failUncounted(failure);
        }
        watch(failure, task);
    }

    private void watch(Throwable failure, Object task) {
        FailureHandler handler = scheduler.futures().unreadFailures().handler();
        FutureTracker current = trackerIfMemoryAllows();
        if (handler.hearsOfTasks()) {
            if (!isCancelled()) {
                handler.futureFailed(failure, task);
            }
        } else if (current != null) {
            current.watch(this, failure, scheduler.futures().unreadFailures());
        }
    }

    @Override
    public void fail(Throwable failure) {
        Object task = submitted();
        failUncounted(failure);
        watch(failure, task);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        scheduler.futures().beforeWaitingFor(this);
        try {
            return super.get();
        } catch (ExecutionException failed) {
            tracker().setRead(this, true);
            throw failed;
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException failed) {
            tracker().setRead(this, true);
            throw failed;
        }
    }

    /** Overrides the method that {@code Future} has from Java 19. */
    public Throwable exceptionNow() {
        return FutureTracker.readFailure(this);
    }
}
