package io.heddle;

import java.util.concurrent.ThreadLocalRandom;

/** Lets one test cover several cases, by giving each sample one of them. */
final class Chance {
    private Chance() {}

    static <T> T oneOf(T[] cases) {
        return cases[ThreadLocalRandom.current().nextInt(cases.length)];
    }

    static boolean coinToss() {
        return ThreadLocalRandom.current().nextBoolean();
    }
}
