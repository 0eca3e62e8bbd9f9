package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A worker that waits for its own pool to terminate would wait forever. So it waits instead until the pool is shut down
 * and every other worker has left or is waiting here too. This is rare, so it polls.
 */
final class OtherWorkers {
    private static final long POLL_NANOS = 5_000_000;

    private OtherWorkers() {}

    /**
     * Tells whether that happened in time. Given any time, it pauses at least once, so that a caller's loop does not
     * spin.
     */
    static boolean await(PoolState state, Lifecycle lifecycle, AtomicInteger waitingWorkers, long nanos)
            throws InterruptedException {
        Parker parker = Parker.system;
        long deadline = parker.deadline(nanos);
        waitingWorkers.incrementAndGet();
        try {
            for (long left = nanos; ; left = parker.remaining(nanos, deadline)) {
                // An idle worker may still be waiting for a queued task that the caller has since taken.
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

    /**
     * From Java 19, {@code ExecutorService.close} calls {@code awaitTermination} until it returns true, which would
     * hang a worker. The pool must not override {@code close}, so this recognises it on the stack.
     */
    static boolean isCalledByClose() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> !frame.getMethodName().equals("awaitTermination"))
                        .dropWhile(frame -> frame.getMethodName().equals("awaitTermination"))
                        .limit(1)
                        .anyMatch(frame -> frame.getClassName().equals(ExecutorService.class.getName())));
    }
}
