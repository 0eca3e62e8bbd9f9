package io.heddle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** The steps of {@link HeddlePool#shutdownGracefully}, through the methods that a subclass may have overridden. */
final class GracefulShutdown {
    private static final long INTERRUPT_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ExecutorService pool;
    private final Engine engine;

    /** A task of the pool waits for all the others, and not for itself. */
    private final boolean calledByOwnTask;

    private GracefulShutdown(ExecutorService pool, Engine engine) {
        this.pool = pool;
        this.engine = engine;
        calledByOwnTask = engine.currentRunner() != null;
    }

    static ShutdownReport of(ExecutorService pool, Engine engine, Duration timeout) {
        return new GracefulShutdown(pool, engine).within(Arguments.notNegative(timeout, "timeout"));
    }

    private ShutdownReport within(long nanos) {
        pool.shutdown();
        List<Runnable> neverRan = new ArrayList<>(engine.removeTimersDueAfter(nanos));
        if (endsWithin(nanos)) {
            return new ShutdownReport(!neverRan.isEmpty(), neverRan, List.of());
        }
        boolean wasInterrupted = Thread.currentThread().isInterrupted();
        neverRan.addAll(0, pool.shutdownNow());
        if (calledByOwnTask && !wasInterrupted) {
            // That interrupt was meant for the others.
            Thread.interrupted();
        }
        List<Thread> stillRunning = endsWithin(INTERRUPT_GRACE_NANOS) ? List.of() : engine.busyThreads();
        return new ShutdownReport(
                true,
                neverRan,
                stillRunning.stream()
                        .filter(thread -> thread != Thread.currentThread())
                        .toList());
    }

    private boolean endsWithin(long nanos) {
        try {
            return calledByOwnTask
                    ? engine.awaitOtherWorkers(nanos)
                    : pool.awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
