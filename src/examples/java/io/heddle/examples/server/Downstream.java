package io.heddle.examples.server;

import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for a service that gets less done when it is given too much at once, as a database does. */
final class Downstream {
    static final int CAPACITY = 24;

    private static final int HEALTHY_MILLIS = 4;
    private static final double DEGRADATION = 1.5;

    private final AtomicInteger calls = new AtomicInteger();

    void call() throws InterruptedException {
        try {
            Thread.sleep(millisWith(calls.incrementAndGet()));
        } finally {
            calls.decrementAndGet();
        }
    }

    /** The time is in whole milliseconds, because Java 17 and Windows sleep no more finely. */
    static long millisWith(int concurrentCalls) {
        double overload = Math.max(1, (double) concurrentCalls / CAPACITY);
        return Math.round(HEALTHY_MILLIS * Math.pow(overload, DEGRADATION));
    }
}
