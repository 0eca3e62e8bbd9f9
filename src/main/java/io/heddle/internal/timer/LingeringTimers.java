package io.heddle.internal.timer;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the cancelled timers that stay queued while remove-on-cancel is off. Callers hold the lock of the timer's store. */
final class LingeringTimers {
    static final int MOST = 512;

    private final AtomicInteger count = new AtomicInteger();

    int count() {
        return count.get();
    }

    /** Tells whether this cancelled timer may stay. */
    boolean admit(ScheduledTask<?> timer) {
        if (timer.hasFlag(ScheduledTask.LINGERING)) {
            return true;
        }
        for (int seen = count.get(); seen < MOST; seen = count.get()) {
            if (count.compareAndSet(seen, seen + 1)) {
                timer.setFlag(ScheduledTask.LINGERING, true);
                return true;
            }
        }
        return false;
    }

    /** Call this for any timer that leaves the queue. */
    void release(ScheduledTask<?> timer) {
        if (timer.hasFlag(ScheduledTask.LINGERING)) {
            timer.setFlag(ScheduledTask.LINGERING, false);
            count.decrementAndGet();
        }
    }
}
