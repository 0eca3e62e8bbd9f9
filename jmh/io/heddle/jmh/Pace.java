package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Holds a producer to a steady rate. One that falls behind catches up. */
final class Pace {
    private final long intervalNanos;
    private long nextDueNanos = System.nanoTime();

    Pace(int turnsPerSecond) {
        intervalNanos = TimeUnit.SECONDS.toNanos(1) / turnsPerSecond;
    }

    void awaitTurn() {
        nextDueNanos += intervalNanos;
        while (System.nanoTime() - nextDueNanos < 0) {
            LockSupport.parkNanos(nextDueNanos - System.nanoTime());
        }
    }
}
