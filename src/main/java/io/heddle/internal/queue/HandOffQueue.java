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
 * waiting for it. But handing each task to a particular consumer would cost a wake-up per task. So an accepted task
 * goes into an inner queue, {@code promised}, that all waiting consumers share, and a worker that is awake can run one
 * after another.
 *
 * <p>The invariant is: waiting consumers = permits + promised tasks. A consumer adds a permit when it arrives, a
 * producer exchanges a permit for a promised task, and a consumer leaves only with a task or a permit. So no task waits
 * for another to finish, and none is left behind when a consumer times out or is interrupted.
 */
public final class HandOffQueue extends SynchronousQueue<Runnable> {
    /** With this many tasks accepted but not started, the workers are short of CPU time, and more would not help. */
    static final int AMPLE_BACKLOG = 16;

    private static final long CATCH_UP_NANOS = 500_000;
    private static final long serialVersionUID = 1;

    private final transient Semaphore permits = new Semaphore(0);
    private final transient SegmentQueue<Runnable> promised;

    @SuppressWarnings("UnnecessaryAnonymousClass") // A JVM's first lambda takes longer than making a pool.
    private final transient BooleanSupplier hasPermit = new BooleanSupplier() {
        @Override
        public boolean getAsBoolean() {
            return permits.availablePermits() > 0;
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
        return (permits.tryAcquire() || claimSoon()) && promise(task);
    }

    /**
     * Refusing a task makes the pool start a thread, so it is worth waiting briefly for a permit. A producer far ahead
     * of the workers would use up a single permit at once, so it waits for several.
     */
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
        return permits.tryAcquire();
    }

    boolean isDrained() {
        return promised.isEmpty();
    }

    private boolean haveCaughtUp() {
        return permits.availablePermits() >= AMPLE_BACKLOG / 2;
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        Arguments.notNull(task, "task");
        return permits.tryAcquire(timeout, unit) && promise(task);
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        Arguments.notNull(task, "task");
        permits.acquire();
        promise(task);
    }

    private boolean promise(Runnable task) {
        try {
            return promised.add(task);
        } catch (Error notAdded) {
            permits.release();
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

    /**
     * Takes the task of a producer that is blocked here, if there is one. This is how {@code shutdownNow} releases it.
     */
    @Override
    public @Nullable Runnable poll() {
        Runnable task = null;
        boolean interrupted = false;
        while (task == null && permits.hasQueuedThreads()) {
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
        permits.release();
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

    /**
     * Stops waiting, which takes a permit or else a task. If there is neither, a producer has taken the permit and is
     * about to add its task, so this waits for it.
     */
    private @Nullable Runnable leave() {
        while (!permits.tryAcquire()) {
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
