package io.heddle;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits that give up, so that a lost task or wake-up is reported as an outcome and does not hang the run. */
final class Patience {
    private static final int SPINS_BEFORE_YIELDING = 200;

    /** Long enough for a busy machine. */
    private static volatile Duration limit = Duration.ofSeconds(5);

    private Patience() {}

    static Duration limit() {
        return limit;
    }

    /** Once a wait has run out the test has failed, and its other samples need not wait as long. */
    static void lose() {
        limit = Duration.ofMillis(1);
    }

    /** Returns whether the condition came true. It polls, to see the change within a microsecond or so. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding only makes the wait shorter.
    static boolean await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + limit.toNanos();
        for (long polls = 0; !condition.getAsBoolean(); polls++) {
            if (System.nanoTime() - deadline > 0) {
                lose();
                return false;
            } else if (polls < SPINS_BEFORE_YIELDING) {
                Thread.onSpinWait();
            } else {
                // A worker inherits the processor of the actor that started it.
                Thread.yield();
            }
        }
        return true;
    }
}
