package io.heddle.internal.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Delayed;

/** The bounds, on the {@code nanoTime} clock, between which a deadline is known to lie. */
record Deadline(long earliest, long latest) {
    static Deadline of(Delayed timer) {
        long before = System.nanoTime();
        long delay = timer.getDelay(NANOSECONDS);
        return new Deadline(before + delay, System.nanoTime() + delay);
    }

    Deadline plus(long nanos) {
        return new Deadline(earliest + nanos, latest + nanos);
    }

    boolean isCertainlyBefore(Deadline other) {
        return latest - other.earliest < 0;
    }

    boolean mayEqual(Deadline other) {
        return !isCertainlyBefore(other) && !other.isCertainlyBefore(this);
    }
}
