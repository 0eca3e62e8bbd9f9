package io.heddle;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** What {@link Rejections#blockFor} returns. The {@link Rejector} carries it out. */
record BlockingPolicy(long nanos) implements RejectedExecutionHandler {
    /** Reached only through another handler that delegates to this one. */
    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
        if (pool instanceof HeddleExecutor heddle) {
            heddle.engine().awaitAdmission(task, nanos);
        } else if (pool.isShutdown()) {
            throw new RejectedExecutionException("Task " + task + " rejected from " + pool);
        } else {
            throw new RejectedExecutionException(
                    "Task " + task + " rejected, because " + this + " needs a Heddle pool and was given " + pool);
        }
    }

    @Override
    public String toString() {
        return "Rejections.blockFor(" + Duration.ofNanos(nanos) + ")";
    }
}
