package io.heddle.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what must happen. None spins, since the awaited thread may need this processor. */
record Patience(Duration limit, Faults faults) {
    private static final int YIELDS = 100;
    private static final long PAUSE_NANOS = 30_000;

    /** Polls, so that the pool's threads need not signal and a task stays cheap. */
    void await(BooleanSupplier condition, Supplier<String> complaint) {
        long start = System.nanoTime();
        for (int attempt = 0; ; attempt++) {
            boolean overdue = System.nanoTime() - start > limit.toNanos();
            if (condition.getAsBoolean()) {
                return;
            }
            faults.throwFirst();
            if (overdue) {
                throw new AssertionError(complaint.get());
            }
            pause(attempt);
        }
    }

    void await(CountDownLatch latch, String complaint) {
        await(nanos -> latch.await(nanos, NANOSECONDS), complaint);
    }

    void await(TimedWait wait, String complaint) {
        try {
            if (!wait.succeedsWithin(limit.toNanos())) {
                throw new AssertionError(complaint);
            }
        } catch (InterruptedException interrupt) {
            throw new AssertionError("An interrupt came from nowhere", interrupt);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Most waits are over sooner than the shortest park.
    private static void pause(int attempt) {
        if (attempt < YIELDS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    interface TimedWait {
        boolean succeedsWithin(long nanos) throws InterruptedException;
    }
}
