package io.heddle.examples.server;

import java.math.BigInteger;

/** Work for a processor that is slow to do and quick to check: raising a number to a large power, modulo a prime. */
final class Computation {
    private static final long PRIME = 1_000_000_007;

    /** The work grows with the machine, so that the processors stay the bottleneck however many there are. */
    private static final int POWER = 75_000 * Runtime.getRuntime().availableProcessors();

    private Computation() {}

    static long slowly(int number) {
        long result = 1;
        for (int i = 0; i < POWER; i++) {
            result = result * number % PRIME;
        }
        return result;
    }

    static long quickly(int number) {
        return BigInteger.valueOf(number)
                .modPow(BigInteger.valueOf(POWER), BigInteger.valueOf(PRIME))
                .longValue();
    }
}
