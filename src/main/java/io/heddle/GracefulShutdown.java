package io.heddle;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** The steps of {@link HeddlePool#shutdownGracefully}, through the methods that a subclass may have overridden. */
final class GracefulShutdown {
    private static final long INTERRUPT_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private GracefulShutdown() {}

    static ShutdownReport of(ExecutorService pool, Engine engine, Duration timeout) {
        long nanos = Arguments.notNegative(timeout, "timeout");
        pool.shutdown();
        if (terminatesWithin(pool, nanos)) {
            return new ShutdownReport(false, List.of(), List.of());
        }
        List<Runnable> neverRan = pool.shutdownNow();
        return new ShutdownReport(
                true, neverRan, terminatesWithin(pool, INTERRUPT_GRACE_NANOS) ? List.of() : engine.busyThreads());
    }

    private static boolean terminatesWithin(ExecutorService pool, long nanos) {
        try {
            return pool.awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
