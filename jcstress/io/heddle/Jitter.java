package io.heddle;

import java.util.concurrent.ThreadLocalRandom;

/** Moves an actor's next step to a random point in what the other thread is doing. */
final class Jitter {
    private Jitter() {}

    /** Spins for up to 32 microseconds, which outlasts a worker's spin. Short delays are the likeliest. */
    static void delay() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long deadline = System.nanoTime() + random.nextInt(1 << random.nextInt(7, 16));
        while (System.nanoTime() - deadline < 0) {
            Thread.onSpinWait();
        }
    }
}
