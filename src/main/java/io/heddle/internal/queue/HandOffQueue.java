package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import io.heddle.internal.sync.Spinner;
import io.heddle.internal.sync.Waiters;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The cached pool's queue. Like any {@link SynchronousQueue} it looks empty, and accepts a task only if a consumer is
 * waiting for it. But the task is promised to the waiting consumers together, and goes to whichever is first. So a
 * worker that is awake runs one task after another, where otherwise each task would wake a thread of its own.
 *
 * <p>There are always as many waiting consumers as permits and promised tasks together. A consumer adds a permit when
 * it comes, a producer turns a permit into a promised task, and a consumer leaves only with a task or a permit. So no
 * task waits for another to finish, and none is left behind by a time-out or an interrupt.
 */
public final class HandOffQueue extends SynchronousQueue<Runnable> {
    /** With this many tasks promised and not started, the workers lack a processor and not a colleague. */
    static final int AMPLE_BACKLOG = 16;

    private static final long CATCH_UP_NANOS = 500_000;
    private static final long serialVersionUID = 1;

    private final transient Semaphore unclaimed = new Semaphore(0);
    private final transient SegmentQueue<Runnable> promised;

    @SuppressWarnings("UnnecessaryAnonymousClass") // A JVM's first lambda takes longer than making a pool.
    private final transient BooleanSupplier hasPermit = new BooleanSupplier() {
        @Override
        public boolean getAsBoolean() {
            return unclaimed.availablePermits() > 0;
        }
    };

    private final transient Parker parker;
    private final transient Spinner spinner;
    private final transient Waiters aheadOfWorkers;

    public HandOffQueue(Parker parker) {
        this.parker = parker;
        promised = new SegmentQueue<>(Integer.MAX_VALUE, SegmentQueue.SEGMENT_LENGTH, parker);
        spinner = new Spinner(parker);
        aheadOfWorkers = Waiters.oldestFirst(parker);
    }

    @Override
    public boolean offer(Runnable task) {
        Arguments.notNull(task, "task");
        StackRoom.require();
        return (unclaimed.tryAcquire() || claimSoon()) && promise(task);
    }

    /** A refusal starts a thread, so it is worth a brief wait. Far ahead of the workers, one permit would not last. */
    private boolean claimSoon() {
        if (promised.size() < AMPLE_BACKLOG) {
            spinner.spin(hasPermit, Parker.FOREVER);
        } else {
            try {
                aheadOfWorkers.await(this::haveCaughtUp, () -> haveCaughtUp() ? 1 : 0, CATCH_UP_NANOS);
            } catch (InterruptedException notForThePool) {
                Thread.currentThread().interrupt();
            }
        }
        return unclaimed.tryAcquire();
    }

    private boolean haveCaughtUp() {
        return unclaimed.availablePermits() >= AMPLE_BACKLOG / 2;
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        Arguments.notNull(task, "task");
        return unclaimed.tryAcquire(timeout, unit) && promise(task);
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        Arguments.notNull(task, "task");
        unclaimed.acquire();
        promise(task);
    }

    private boolean promise(Runnable task) {
        try {
            return promised.add(task);
        } catch (Error notAdded) {
            unclaimed.release();
            throw notAdded;
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = null;
        while (task == null) {
            task = poll(Parker.FOREVER, TimeUnit.NANOSECONDS);
        }
        return task;
    }

    /** Meets a producer that is waiting, if there is one. This is how {@code shutdownNow} releases it. */
    @Override
    public @Nullable Runnable poll() {
        Runnable task = null;
        boolean interrupted = false;
        while (task == null && unclaimed.hasQueuedThreads()) {
            try {
                task = poll(CATCH_UP_NANOS, TimeUnit.NANOSECONDS);
            } catch (InterruptedException notForThisCall) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return task;
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        StackRoom.require();
        unclaimed.release();
        try {
            if (haveCaughtUp()) {
                aheadOfWorkers.wakeOne();
            }
            Runnable task = promised.poll(nanos, TimeUnit.NANOSECONDS);
            return task != null ? task : leave();
        } catch (Throwable interruptOrError) {
            Runnable task = leave();
            if (task == null) {
                throw interruptOrError;
            }
            if (interruptOrError instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            } else {
                Failures.report(interruptOrError);
            }
            return task;
        }
    }

    /** Takes back a permit, or else a task. If there is neither, a producer is between the one and the other. */
    private @Nullable Runnable leave() {
        while (!unclaimed.tryAcquire()) {
            Runnable task = promised.pollUncontended();
            if (task != null) {
                return task;
            }
            parker.park(this, ShortPark.REQUESTED_NANOS);
        }
        return null;
    }

    ArrivalTimes arrivalTimes() {
        return promised.arrivalTimes();
    }

    private Object writeReplace() {
        return new SynchronousQueue<>();
    }
}
