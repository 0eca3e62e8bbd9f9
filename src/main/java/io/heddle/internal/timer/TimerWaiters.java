package io.heddle.internal.timer;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Waiters;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How threads wait for the timers of a {@link PendingTimers}. It follows the rule of {@link Waiters}: one thread, the
 * <em>sentry</em>, stays a searcher and parks until the next event, and the others sleep. A thread that leaves with a
 * timer wakes a successor, so a task that blocks delays no other.
 *
 * <p>The sentry cannot oversleep. It publishes its wake-up time and then reads the next event again, while a thread
 * that brings the event forward publishes that and then reads the wake-up time.
 */
final class TimerWaiters implements LongSupplier {
    private final PendingTimers pending;
    private final SchedulerClock clock;
    private final Parker parker;
    private final Waiters waiters;
    private final AtomicReference<@Nullable Thread> sentry = new AtomicReference<>();
    private volatile long wakeTime;

    TimerWaiters(PendingTimers pending, SchedulerClock clock, Parker parker) {
        this.pending = pending;
        this.clock = clock;
        this.parker = parker;
        waiters = Waiters.newestFirst(parker);
        // The first call in a JVM allocates, which a worker may not be able to.
        sentry.compareAndSet(null, null);
    }

    /** Returns one if an event needs a sentry. A sentry stands down and then looks, so this can be relied on. */
    @Override
    public long getAsLong() {
        return sentry.get() == null && pending.nextEvent() != SchedulerClock.NEVER ? 1 : 0;
    }

    void nextEventChanged() {
        Thread current = sentry.get();
        if (current == null) {
            waiters.wakeOne();
        } else if (pending.nextEvent() < wakeTime) {
            parker.unpark(current);
        }
    }

    /** Takes a timer once it is due, or returns null once the time is up. */
    @Nullable
    ScheduledTask<?> await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            while (true) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                ScheduledTask<?> timer = pending.pollDue();
                long remaining = timer == null ? parker.remaining(nanos, deadline) : 0;
                if (remaining <= 0) {
                    return timer;
                }
                if (!standSentry(remaining)) {
                    waiters.sleepUnless(this, remaining);
                }
            }
        } finally {
            waiters.stopSearching(this);
        }
    }

    private boolean standSentry(long limitNanos) {
        long event = pending.nextEvent();
        if (event == SchedulerClock.NEVER || !sentry.compareAndSet(null, Thread.currentThread())) {
            return false;
        }
        try {
            wakeTime = event;
            long now = clock.now();
            if (event > now && pending.nextEvent() >= event) {
                parker.park(this, Math.min(event - now, limitNanos));
            }
        } finally {
            sentry.set(null);
        }
        return true;
    }
}
