package io.heddle;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How threads wait for the timers of a {@link Timetable}. It follows the rule of {@link Waiters}: one thread, the
 * <em>sentry</em>, stays a searcher and parks until the next event, and the others sleep. A thread that leaves with a
 * timer wakes a successor, so a task that blocks delays no other.
 *
 * <p>The sentry cannot oversleep. It publishes its wake-up time and then reads the next event again, while a thread
 * that brings the event forward publishes that and then reads the wake-up time.
 */
final class Alarm implements LongSupplier {
    private final Timetable timetable;
    private final Timeline timeline;
    private final Parker parker;
    private final Waiters waiters;
    private final AtomicReference<@Nullable Thread> sentry = new AtomicReference<>();
    private volatile long wakeTime;

    Alarm(Timetable timetable, Timeline timeline, Parker parker) {
        this.timetable = timetable;
        this.timeline = timeline;
        this.parker = parker;
        waiters = Waiters.newestFirst(parker);
        // The first call in a JVM allocates, which a worker may not be able to.
        sentry.compareAndSet(null, null);
    }

    /** Returns one if an event needs a sentry. A sentry stands down and then looks, so this can be relied on. */
    @Override
    public long getAsLong() {
        return sentry.get() == null && timetable.nextEvent() != Timeline.NEVER ? 1 : 0;
    }

    void nextEventChanged() {
        Thread current = sentry.get();
        if (current == null) {
            waiters.wakeOne();
        } else if (timetable.nextEvent() < wakeTime) {
            parker.unpark(current);
        }
    }

    /** Takes a timer once it is due, or returns null once the time is up. */
    @Nullable
    Timer<?> await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            while (true) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                Timer<?> timer = timetable.pollDue();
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
        long event = timetable.nextEvent();
        if (event == Timeline.NEVER || !sentry.compareAndSet(null, Thread.currentThread())) {
            return false;
        }
        try {
            wakeTime = event;
            long now = timeline.now();
            if (event > now && timetable.nextEvent() >= event) {
                parker.park(this, Math.min(event - now, limitNanos));
            }
        } finally {
            sentry.set(null);
        }
        return true;
    }
}
