package io.heddle;

import io.heddle.internal.engine.BlockingHandler;
import io.heddle.internal.util.Arguments;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Rejection handlers for Heddle's pools, in addition to the JDK's four. */
public final class Rejections {
    private Rejections() {}

    /**
     * Returns a handler that applies back-pressure: the submitter waits until the pool admits its task in the ordinary
     * way. Submitters that wait get in first come, first served. It throws {@link RejectedExecutionException} if the time runs out, the pool shuts down, or the submitter is
     * interrupted, in which case the interrupt stays set. It throws at once for one of the pool's own workers, which
     * could be waiting for itself.
     *
     * <p>It works on any Heddle pool, with any queue. On the JDK's pool it refuses every task.
     *
     * @param timeout the longest that one submission waits
     * @return the handler, which several pools may share
     * @throws IllegalArgumentException if the timeout is negative
     */
    public static RejectedExecutionHandler blockFor(Duration timeout) {
        return new BlockingPolicy(Arguments.notNegative(timeout, "timeout"));
    }

    private record BlockingPolicy(long longestWaitNanos) implements BlockingHandler {
        /** Reached only through another handler that delegates to this one. */
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (pool instanceof HeddleExecutor heddle) {
                heddle.parts().engine.awaitAdmission(task, longestWaitNanos);
            } else if (pool.isShutdown()) {
                throw new RejectedExecutionException("Task " + task + " rejected from " + pool);
            } else {
                throw new RejectedExecutionException(
                        "Task " + task + " rejected, because " + this + " needs a Heddle pool and was given " + pool);
            }
        }

        @Override
        public String toString() {
            return "Rejections.blockFor(" + Duration.ofNanos(longestWaitNanos) + ")";
        }
    }
}
