package io.heddle.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Sets timers that are not meant to fire, with seeded delays of one to ten minutes. For use by one thread. */
final class FarTimers {
    private static final long SHORTEST_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long LONGEST_NANOS = TimeUnit.MINUTES.toNanos(10);

    private final Timers timers;
    private final Throttle throttle;
    private final SplittableRandom random;

    FarTimers(Timers timers, long seed) {
        this.timers = timers;
        throttle = new Throttle(timers);
        random = new SplittableRandom(seed);
    }

    Object schedule() throws InterruptedException {
        throttle.countTimer();
        return timers.schedule(TimerAction.NOTHING, random.nextLong(SHORTEST_NANOS, LONGEST_NANOS));
    }

    void cancel(Object handle) {
        if (!timers.cancel(handle)) {
            throw new IllegalStateException("A timer was no longer pending when it was cancelled");
        }
    }

    void awaitDeferredWork() throws InterruptedException {
        throttle.drain();
    }
}
