package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What a worker waits for in place of its own pool's termination, which cannot come while it waits: the pool is shut
 * down, and every other worker has left or is waiting here too. This is rare, so it polls.
 */
final class OtherWorkers {
    private static final long POLL_NANOS = 5_000_000;

    private OtherWorkers() {}

    /** Tells whether they left in time. It pauses at least once, in case the caller asks in a loop. */
    static boolean await(PoolState state, Lifecycle lifecycle, AtomicInteger waitingWorkers, long nanos)
            throws InterruptedException {
        Parker parker = Parker.system;
        long deadline = parker.deadline(nanos);
        waitingWorkers.incrementAndGet();
        try {
            for (long left = nanos; ; left = parker.remaining(nanos, deadline)) {
                // An idle worker may have stayed for a backlog whose last task is the caller.
                lifecycle.workMayBeOver();
                if (left > 0) {
                    parker.park(state, Math.min(left, POLL_NANOS));
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (!state.isRunning() && state.workerCount() <= waitingWorkers.get()) {
                    return true;
                }
                if (left <= 0) {
                    return false;
                }
            }
        } finally {
            waitingWorkers.decrementAndGet();
        }
    }

    /** From Java 19, {@code close} calls {@code awaitTermination} until it answers true. A pool must not override it. */
    static boolean isCalledByClose() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> !frame.getMethodName().equals("awaitTermination"))
                        .dropWhile(frame -> frame.getMethodName().equals("awaitTermination"))
                        .limit(1)
                        .anyMatch(frame -> frame.getClassName().equals(ExecutorService.class.getName())));
    }
}
