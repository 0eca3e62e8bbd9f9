package io.heddle.jmh;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that outlast a very slow pool, but fail a benchmark whose pool hangs. */
final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final long POLL_NANOS = 50_000;

    private Patience() {}

    static void await(CountDownLatch latch) throws InterruptedException {
        if (!latch.await(LIMIT.toNanos(), TimeUnit.NANOSECONDS)) {
            throw timedOut();
        }
    }

    static void until(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw timedOut();
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static IllegalStateException timedOut() {
        return new IllegalStateException("The pool did not get there within " + LIMIT);
    }
}
