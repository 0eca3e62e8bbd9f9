package io.heddle.jmh;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** What a service's requests do. Each kind has its own best number of threads. */
public enum ServiceLoad {
    /** Computes for 500 microseconds. */
    CPU,
    /** Computes for 50 microseconds, then waits for 5 milliseconds. */
    WAITING,
    /** Computes for 1 millisecond, then waits for 4. */
    MIXED,
    /** Holds one of 10 connections for 4 milliseconds. */
    DATABASE,
    /** Waits for 4 milliseconds, or {@code (n / 24)^1.5} times that as one of {@code n} calls beyond 24. */
    DEGRADING,
    /** Holds the only lock while it waits for 500 microseconds. */
    LOCK;

    private static final long MILLISECOND = 1_000_000;
    private static final int CONNECTIONS = 10;
    private static final double HEALTHY_CALLS = 24;

    /** The work of one request, which any number of threads may do at once. */
    interface Request {
        void serve() throws InterruptedException;
    }

    /** Each result has a database, downstream or lock of its own. */
    Request newRequest() {
        return switch (this) {
            case CPU -> computeThenWait(MILLISECOND / 2, 0);
            case WAITING -> computeThenWait(MILLISECOND / 20, 5 * MILLISECOND);
            case MIXED -> computeThenWait(MILLISECOND, 4 * MILLISECOND);
            case DATABASE -> holdOneOf(new Semaphore(CONNECTIONS, true), 4 * MILLISECOND);
            case DEGRADING -> callDegrading(new AtomicInteger(), 4 * MILLISECOND);
            case LOCK -> holdOneOf(new Semaphore(1), MILLISECOND / 2);
        };
    }

    private static Request computeThenWait(long computeNanos, long waitNanos) {
        CpuWork computation = CpuWork.lasting(Duration.ofNanos(computeNanos));
        return () -> {
            computation.run();
            Pause.forNanos(waitNanos);
        };
    }

    static Request holdOneOf(Semaphore permits, long nanos) {
        return () -> {
            permits.acquire();
            try {
                Pause.forNanos(nanos);
            } finally {
                permits.release();
            }
        };
    }

    private static Request callDegrading(AtomicInteger calls, long healthyNanos) {
        return () -> {
            double crowding = Math.max(calls.incrementAndGet() / HEALTHY_CALLS, 1);
            try {
                Pause.forNanos((long) (healthyNanos * Math.pow(crowding, 1.5)));
            } finally {
                calls.decrementAndGet();
            }
        };
    }
}
