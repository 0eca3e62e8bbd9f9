package io.heddle.internal.timer;

import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Handles;
import io.heddle.internal.util.StackRoom;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A scheduled task, or <em>timer</em>: its future, and its position in {@link PendingTimers}. There may be millions, so
 * the fields are chosen to fit in 64 bytes, with room for one more reference in a subclass.
 *
 * <p>While a timer is in a {@link Store}, that store's lock guards its index, deadline and flags. A cancellation can
 * race with requeueing, so {@code store} is volatile. The canceller changes the future's state and then reads
 * {@code store}, while the requeueing thread writes {@code store} and then reads the state. At least one of them sees
 * the other, and removes the timer.
 */
class ScheduledTask<V extends @Nullable Object> extends PoolFuture<V> implements RunnableScheduledFuture<V> {
    /** What a task needs from its scheduler. */
    interface Owner {
        SchedulerClock clock();

        FutureOwner futures();

        TaskRelay relay();

        RepeatPolicy repeatPolicy();

        /** Tells whether the run state and the policies let a task run. */
        boolean permits(RunnableScheduledFuture<?> task);

        /** Queues a periodic timer for its next run, or cancels it if the series has to end. */
        void repeat(ScheduledTask<?> timer, long deadline);

        /** Takes a cancelled timer out of the queue, if the policies say so. */
        void cancelled(ScheduledTask<?> timer);

        /** Takes a timer out and cancels its entry, unless another thread has taken it first. */
        void drop(ScheduledTask<?> timer);

        /** Lets a pool that was only waiting for its last timer go on to end a worker or to terminate. */
        void queueMayBeEmpty();

        void reportFailure(Throwable failure, Object task);

        void seriesEnded(String task, Throwable failure);
    }

    /** A place where timers wait. Each timer knows its store, and its index if that is an array. */
    interface Store {
        /** Takes out a timer that is in this store, unless it has just been taken without the lock. It needs no memory. The caller holds the lock. */
        boolean remove(ScheduledTask<?> timer);

        /** Tells whether a timer that names this store has not been taken without the lock. */
        default boolean stillHolds(ScheduledTask<?> timer) {
            return true;
        }

        /** An unlocked read that pairs with nothing. A thread that removed the last timer sees true, unless one was added since. */
        boolean seemsEmpty();

        /** Returns the lock that guards this store, or null if that is the main lock of {@link PendingTimers}. */
        default @Nullable BriefLock stripeLock() {
            return null;
        }
    }

    /** Flag: the timer was cancelled but left in the queue, and counts towards {@link PendingTimers#MOST_LINGERING}. */
    static final int LINGERING = 1;

    /** Flag: a consumer has taken the timer from the queue to run it. A periodic timer keeps this from its first run. */
    static final int TAKEN = 2;

    private static final VarHandle DEADLINE = Handles.field(MethodHandles.lookup(), "deadline", long.class);
    private static final VarHandle STORE = Handles.field(MethodHandles.lookup(), "store", Store.class);
    private static final int NUMBERED = 4;
    private static final long FLAGS = LINGERING | TAKEN | NUMBERED;
    private static final int COMPARISON_ATTEMPTS = 3;

    /** Set once, but not final, because a final field costs a fence on ARM. Queueing the timer publishes it safely. */
    Owner scheduler;

    /** In the time of the scheduler's {@link SchedulerClock}. Changed only while the timer is in no store. */
    private long deadline;

    volatile @Nullable Store store;
    int index;

    /**
     * Breaks ties between equal deadlines. It starts as the time of submission, and the first store that takes the
     * timer raises it above that of the previous timer there. So it orders all timers from one thread, and all near
     * timers. Only far timers from two threads within one tick of the clock can tie. The lowest bits hold the flags.
     */
    private long sequence;

    ScheduledTask(Owner scheduler, Callable<V> task, long delayNanos) {
        super(task);
        this.scheduler = scheduler;
        long now = scheduler.clock().now();
        deadline = SchedulerClock.after(now, delayNanos);
        sequence = now & ~FLAGS;
    }

    /**
     * The first use of a {@link VarHandle} at each call site allocates, in {@link FutureTask} too, so it could fail for
     * a real timer on a full heap. This takes dummy timers through each step beforehand.
     */
    static void rehearse(Owner scheduler, Callable<Object> nothing) {
        ScheduledTask<Object> completed = new ScheduledTask<>(scheduler, nothing, 0);
        completed.setDeadline(completed.deadline());
        completed.forgetStore();
        completed.runAndReset();
        completed.setFlag(TAKEN, true);
        completed.run();
        new ScheduledTask<>(scheduler, nothing, 0).failUncounted(new Exception("A rehearsal"));
        new FutureTask<>(nothing).cancel(true);
    }

    static @Nullable ScheduledTask<?> earlier(@Nullable ScheduledTask<?> one, @Nullable ScheduledTask<?> other) {
        return one == null || (other != null && other.isDueBefore(one)) ? other : one;
    }

    /**
     * Numbers a new timer after {@code previous}, and returns the latest number. A requeued timer keeps its old one.
     */
    final long follow(long previous) {
        if (hasFlag(NUMBERED)) {
            return previous;
        }
        sequence = Math.max(sequence, (previous | FLAGS) + 1) | NUMBERED;
        return sequence;
    }

    final long deadline() {
        // Opaque, and pairs with nothing: a thread that holds no lock gets a whole and recent value.
        return (long) DEADLINE.getOpaque(this);
    }

    final void setDeadline(long newDeadline) {
        // Opaque, so that the unlocked read in deadline() never sees half a value. The next store's lock publishes it.
        DEADLINE.setOpaque(this, newDeadline);
    }

    /** Returns what the queue shows and a worker runs: this timer, or what {@code decorateTask} made of it. */
    RunnableScheduledFuture<?> entry() {
        return this;
    }

    /** For a timer that has been taken from a store that can tell so by itself. */
    final void forgetStore() {
        // Opaque, and pairs with nothing: whoever still sees the store asks it whether it holds this timer.
        STORE.setOpaque(this, (Store) null);
    }

    final boolean isQueued() {
        Store current = store;
        return current != null && current.stillHolds(this);
    }

    final boolean isDecorated() {
        return entry() != this;
    }

    final boolean hasFlag(int flag) {
        return (sequence & flag) != 0;
    }

    final void setFlag(int flag, boolean value) {
        sequence = value ? sequence | flag : sequence & ~(long) flag;
    }

    final boolean wasSubmittedBefore(ScheduledTask<?> other) {
        // A timer that has no sequence number yet is about to get the highest.
        return hasFlag(NUMBERED) && (sequence | FLAGS) < (other.sequence | FLAGS);
    }

    final boolean isDueBefore(ScheduledTask<?> other) {
        return deadline < other.deadline || (deadline == other.deadline && wasSubmittedBefore(other));
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public final long getDelay(TimeUnit unit) {
        return Arguments.notNull(unit, "unit")
                .convert(deadline() - scheduler.clock().now(), TimeUnit.NANOSECONDS);
    }

    @Override
    public final int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> timer && timer.scheduler == scheduler) {
            return isDueBefore(timer) ? -1 : timer.isDueBefore(this) ? 1 : 0;
        }
        // Time passes between two calls of getDelay, so the other's delay is compared with ours both before and after.
        for (int attempt = 0; attempt < COMPARISON_ATTEMPTS; attempt++) {
            long atMost = getDelay(TimeUnit.NANOSECONDS);
            long others = other.getDelay(TimeUnit.NANOSECONDS);
            if (atMost < others) {
                return -1;
            }
            if (getDelay(TimeUnit.NANOSECONDS) > others) {
                return 1;
            }
        }
        return 0;
    }

    /** {@code shutdownNow} cannot return a timer that a worker has already taken, so such a timer runs in any state. */
    @Override
    public void run() {
        if (hasFlag(TAKEN) || scheduler.permits(this)) {
            super.run();
        } else {
            cancel(false);
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        StackRoom.require();
        boolean cancelled = true;
        try {
            cancelled = super.cancel(mayInterruptIfRunning);
            return cancelled;
        } finally {
            // A subclass's done() may have thrown, after the future was cancelled.
            if (cancelled && isCancelled()) {
                scheduler.cancelled(this);
            }
        }
    }

    @Override
    protected void setException(Throwable failure) {
        if (!isCancelled()) {
            countFailure(failure);
        }
        super.setException(failure);
    }

    final void countFailure(Throwable failure) {
        try {
            scheduler.futures().countFailure(failure);
        } catch (VirtualMachineError heapIsFull) {
            // The count is lost, but the future has to complete.
        }
    }

    @Override
    public final boolean belongsTo(Object poolState) {
        return scheduler.futures().state() == poolState;
    }

    @Override
    public void abandon() {
        cancel(false);
    }

    /** A timer forgets its task when it completes, unless the pool is shut down and may hand the timer back. */
    final boolean mayBeHandedBack() {
        return !scheduler.futures().state().isRunning();
    }

    /** Reports a failure that no caller is likely to ask the future for. */
    final void report(Throwable failure, Object task) {
        if (!isCancelled()) {
            try {
                scheduler.reportFailure(failure, task);
            } catch (VirtualMachineError heapIsFull) {
                // The report is lost, but a series that outlives its failures has to go on.
            }
        }
    }
}
