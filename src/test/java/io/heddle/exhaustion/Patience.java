package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits by polling, so that the pool's threads need not signal, which could take memory. */
final class Patience {
    /** Only a pool that has failed uses this up. */
    static final long LIMIT_NANOS = SECONDS.toNanos(10);

    private static final long SHORTEST_PAUSE_NANOS = 50_000;
    private static final long LONGEST_PAUSE_NANOS = 50_000_000;

    private Patience() {}

    static void await(BooleanSupplier condition, Supplier<String> complaint) {
        if (!holdsWithin(LIMIT_NANOS, condition)) {
            throw new AssertionError(complaint.get());
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Most waits are over sooner than the shortest park.
    static boolean holdsWithin(long nanos, BooleanSupplier condition) {
        long start = System.nanoTime();
        for (int attempt = 0; ; attempt++) {
            long waited = System.nanoTime() - start;
            if (condition.getAsBoolean()) {
                return true;
            } else if (waited > nanos) {
                return false;
            } else if (attempt < 2) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(Math.min(SHORTEST_PAUSE_NANOS + waited / 2, LONGEST_PAUSE_NANOS));
            }
        }
    }

    /** Gives each other thread of the caller's group time to go to sleep. That steers a trial, and checks nothing. */
    static void awaitQuiet() {
        var threads = new Thread[256];
        int count = Thread.currentThread().getThreadGroup().enumerate(threads);
        for (int index = 0; index < count; index++) {
            Thread thread = threads[index];
            if (!thread.equals(Thread.currentThread())) {
                holdsWithin(LONGEST_PAUSE_NANOS, () -> thread.getState() != Thread.State.RUNNABLE);
            }
        }
    }
}
