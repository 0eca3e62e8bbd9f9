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
 * A scheduled task: its future, and its place in the {@link PendingTimers}. There may be millions, so the fields are
 * chosen to fit in 64 bytes, with room for one more reference in a subclass.
 *
 * <p>While a timer is in a store, that store's lock guards its place, deadline and flags. {@code store} is volatile
 * for the sake of cancellation: the canceller changes the future's state and then reads it, and whoever queues the
 * timer again writes it and then reads the state, so one of the two takes the timer out.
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

        void reportFailure(Throwable failure);

        void seriesEnded(String task, Throwable failure);
    }

    /** A place where timers wait. Each timer knows its store, and its index if that is an array. */
    interface Store {
        /** Takes out a timer that is in this store. It succeeds even if the heap is full. The caller holds the lock. */
        void remove(ScheduledTask<?> timer);

        /** Needs no lock. The thread that removed the last timer sees that it did, unless another has been added since. */
        boolean seemsEmpty();

        /** Returns the lock that guards this store, or null if the {@code PendingTimers}'s does. */
        default @Nullable BriefLock stripeLock() {
            return null;
        }
    }
    /** Flag: the timer was cancelled but left in the queue, and counts against the limit on those. */
    static final int LINGERING = 1;

    /** Flag: a consumer has taken the timer from the queue to run it. A periodic timer keeps this from its first run. */
    static final int TAKEN = 2;

    private static final VarHandle DEADLINE = Handles.field(MethodHandles.lookup(), "deadline", long.class);
    private static final int NUMBERED = 4;
    private static final long FLAGS = LINGERING | TAKEN | NUMBERED;
    private static final int COMPARISON_ATTEMPTS = 3;

    /** Set once. Queueing the timer publishes it, so it is spared the fence that a final field costs on ARM. */
    Owner scheduler;

    /** In the time of the scheduler's {@link SchedulerClock}. Changed only while the timer is in no store. */
    private long deadline;

    volatile @Nullable Store store;
    int index;

    /**
     * The time of submission, which the first store raises above that of the timer before. So it orders what one
     * thread submits and all near timers, and only far ones from two threads within one tick of the clock can tie.
     * The flags are in the lowest bits.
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
     * Takes timers that are never queued through each step of a timer's life. The first use of a {@link VarHandle} at
     * each place in the code allocates, in {@link FutureTask} too, and must not be left to a real timer on a full heap.
     */
    static void rehearse(Owner scheduler, Callable<Object> nothing) {
        ScheduledTask<Object> completed = new ScheduledTask<>(scheduler, nothing, 0);
        completed.setDeadline(completed.deadline());
        completed.runAndReset();
        completed.setFlag(TAKEN, true);
        completed.run();
        new ScheduledTask<>(scheduler, nothing, 0).failWithoutRunning(new Exception("A rehearsal"));
        new FutureTask<>(nothing).cancel(true);
    }

    static @Nullable ScheduledTask<?> earlier(@Nullable ScheduledTask<?> one, @Nullable ScheduledTask<?> other) {
        return one == null || (other != null && other.isDueBefore(one)) ? other : one;
    }

    /** Puts a new timer after the one with the given sequence, and returns its own. A repeat keeps its place. */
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
        DEADLINE.setOpaque(this, newDeadline);
    }

    /** Returns what the queue shows and a worker runs: this timer, or what {@code decorateTask} made of it. */
    RunnableScheduledFuture<?> entry() {
        return this;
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
        // One that has no number yet is about to get the highest.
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
        // Time passes between two readings, so the other's is compared with one of ours from each side of it.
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

    /** A timer that a worker took just before a shutdown is not handed back, so it has to run. */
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
        // A shutdown has made sure of its stack already, and must be able to cancel a timer that it has taken out.
        if (store != null || scheduler.futures().state().isRunning()) {
            StackRoom.require();
        }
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
            countFailure();
        }
        super.setException(failure);
    }

    final void countFailure() {
        try {
            scheduler.futures().countFailure();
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

    /** Reports a failure that no caller is likely to ask the future for. */
    final void report(Throwable failure) {
        if (!isCancelled()) {
            try {
                scheduler.reportFailure(failure);
            } catch (VirtualMachineError heapIsFull) {
                // The report is lost, but a series that outlives its failures has to go on.
            }
        }
    }
}
