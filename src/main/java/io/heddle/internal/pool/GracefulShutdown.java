package io.heddle.internal.pool;

import io.heddle.ShutdownReport;
import io.heddle.internal.util.Arguments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** The steps of {@code shutdownGracefully}, through the methods that a subclass may have overridden. */
public final class GracefulShutdown {
    private static final long INTERRUPT_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ExecutorService pool;
    private final PoolParts parts;

    /** A task that shuts its own pool down would wait for itself, so it waits only for the other workers. */
    private final boolean calledByOwnTask;

    private GracefulShutdown(ExecutorService pool, PoolParts parts) {
        this.pool = pool;
        this.parts = parts;
        calledByOwnTask = parts.shutdown.isCalledByWorker();
    }

    public static ShutdownReport of(ExecutorService pool, PoolParts parts, Duration timeout) {
        return new GracefulShutdown(pool, parts).within(Arguments.notNegative(timeout, "timeout"));
    }

    private ShutdownReport within(long nanos) {
        pool.shutdown();
        List<Runnable> neverRan = new ArrayList<>(parts.shutdown.handBack(parts.queue.removeDueAfter(nanos)));
        if (calledByOwnTask && !parts.queue.isEmpty()) {
            makeUpForCaller();
        }
        if (endsWithin(nanos)) {
            return new ShutdownReport(!neverRan.isEmpty(), neverRan, List.of(), List.of());
        }
        boolean wasInterrupted = Thread.currentThread().isInterrupted();
        parts.shutdown.noteInterruptedTasks();
        neverRan.addAll(0, pool.shutdownNow());
        if (calledByOwnTask && !wasInterrupted) {
            // shutdownNow interrupted this worker too, which would cut the wait below short.
            Thread.interrupted();
        }
        List<Thread> stillRunning = endsWithin(INTERRUPT_GRACE_NANOS) ? List.of() : parts.workerList.busyThreads();
        return new ShutdownReport(
                true,
                neverRan,
                parts.shutdown.takeInterruptedTasks(),
                stillRunning.stream()
                        .filter(thread -> thread != Thread.currentThread())
                        .toList());
    }

    /** The calling worker runs no tasks while it waits, and may be the only one. So the pool gets one more. */
    private void makeUpForCaller() {
        parts.resizer.changeLimits(
                limits -> limits.withSizes(oneMore(Math.max(limits.core(), 1)), oneMore(limits.maximum())));
    }

    private static int oneMore(int size) {
        return size == Integer.MAX_VALUE ? size : size + 1;
    }

    private boolean endsWithin(long nanos) {
        try {
            return calledByOwnTask
                    ? parts.shutdown.awaitOtherWorkers(nanos)
                    : pool.awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
