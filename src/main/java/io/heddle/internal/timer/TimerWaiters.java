package io.heddle.internal.timer;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import io.heddle.internal.sync.SoleSpinner;
import io.heddle.internal.sync.Waiters;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes threads wait until a timer in {@link PendingTimers} is due. Only one thread, the <em>leader</em>, parks until
 * the next event. It still counts as a searcher in {@link Waiters}, and the others sleep until they are woken. A thread
 * that leaves with a timer wakes a successor, so a task that blocks delays no other.
 *
 * <p>The leader cannot sleep through an earlier timer. It writes its wake-up time and then reads the next event again,
 * while a thread that brings the event forward writes that and then reads the wake-up time. Both are volatile, so at
 * least one thread sees the other's write.
 *
 * <p>For timers without a delay, a thread may spin or step aside as a pool's worker does. One that steps aside leads with a
 * wake-up time of 0, so that nobody wakes it, and parks briefly.
 */
final class TimerWaiters implements LongSupplier, BooleanSupplier {
    private final PendingTimers pending;
    private final SchedulerClock clock;
    private final Parker parker;
    private final Waiters waiters;
    private final AtomicReference<@Nullable Thread> leader = new AtomicReference<>();

    private final SoleSpinner spinner;
    private final ShortPark shortPark;
    private volatile long wakeTime;

    TimerWaiters(PendingTimers pending, SchedulerClock clock, Parker parker) {
        this.pending = pending;
        this.clock = clock;
        this.parker = parker;
        waiters = Waiters.newestFirst(parker);
        spinner = new SoleSpinner(parker);
        shortPark = new ShortPark(parker);
        // The first call in a JVM allocates, which a worker may not be able to.
        leader.compareAndSet(null, null);
    }

    /**
     * Returns how many sleepers to wake: one if there is an event and no leader. No wake-up is lost by trusting a
     * leader, because it checks for events again after it resigns.
     */
    @Override
    public long getAsLong() {
        return leader.get() == null && pending.nextEvent() != SchedulerClock.NEVER ? 1 : 0;
    }

    void nextEventChanged() {
        Thread current = leader.get();
        if (current == null) {
            waiters.wakeOne();
        } else if (pending.nextEvent() < wakeTime) {
            parker.unpark(current);
        }
    }

    /** Like {@link #nextEventChanged}, without reading the end of the list where the workers are. */
    void immediateAdded() {
        Thread current = leader.get();
        if (current == null) {
            waiters.wakeOne();
        } else if (wakeTime > 0) {
            parker.unpark(current);
        }
    }

    /** Takes a timer once it is due, or returns null once the time is up. */
    @Nullable
    ScheduledTask<?> await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            stepAsideFromFlood(nanos, deadline);
            while (true) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                ScheduledTask<?> timer = pending.pollDue();
                long remaining = timer == null ? parker.remaining(nanos, deadline) : 0;
                if (remaining <= 0) {
                    return timer;
                }
                if (!spinForImmediate(remaining) && !parkAsLeader(remaining)) {
                    waiters.sleepUnless(this, remaining);
                }
            }
        } finally {
            waiters.stopSearching(this);
        }
    }

    private void stepAsideFromFlood(long nanos, long deadline) {
        ImmediateTimers timers = pending.immediate();
        if (timers == null || !timers.saturation.isWorthMeasuring()) {
            return;
        }
        while (!Thread.currentThread().isInterrupted()
                && shortPark.fitsInto(parker.remaining(nanos, deadline))
                && timers.saturation.isWellServed()) {
            if (!leader.compareAndSet(null, Thread.currentThread())) {
                waiters.sleepUnless(this, parker.remaining(nanos, deadline));
                return;
            }
            try {
                wakeTime = 0;
                shortPark.park();
            } finally {
                leader.set(null);
            }
        }
    }

    /** Tells whether a timer without a delay has come. */
    private boolean spinForImmediate(long limitNanos) {
        return pending.immediate() != null
                && spinner.trySpin(this, Math.min(limitNanos, pending.nextEvent() - clock.now()))
                && pending.hasImmediate();
    }

    /** What a spinning thread waits for. */
    @Override
    public boolean getAsBoolean() {
        return pending.hasImmediate();
    }

    /** Parks as the leader until the next event. Returns false at once if there is no event, or already a leader. */
    private boolean parkAsLeader(long limitNanos) {
        long event = pending.nextEvent();
        if (event == SchedulerClock.NEVER || !leader.compareAndSet(null, Thread.currentThread())) {
            return false;
        }
        try {
            wakeTime = event;
            long now = clock.now();
            if (event > now && pending.nextEvent() >= event) {
                parker.park(this, Math.min(event - now, limitNanos));
            }
        } finally {
            leader.set(null);
        }
        return true;
    }
}
