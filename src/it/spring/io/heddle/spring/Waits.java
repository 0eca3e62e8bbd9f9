package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what no latch can signal. Every other wait is bounded by the test's time limit. */
final class Waits {
    private Waits() {}

    static void eventually(String description, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as(description).isPositive();
            LockSupport.parkNanos(500_000);
        }
    }

    static void untilWaitingIn(String method, Thread thread) {
        eventually(
                thread.getName() + " waits in " + method,
                () -> (thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING)
                        && Arrays.stream(thread.getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals(method)));
    }
}
