package io.heddle.soak;

import io.heddle.Rejections;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** What a pool does with a task that it cannot take. */
enum Policy {
    ABORT,
    CALLER_RUNS,
    DISCARD,
    DISCARD_OLDEST,
    BLOCK,
    REQUEUE;

    private static final Duration WAIT = Duration.ofNanos(100_000);

    /** Such a policy shows that it dropped a task only by cancelling its future. */
    boolean drops() {
        return this == CALLER_RUNS || this == DISCARD || this == DISCARD_OLDEST;
    }

    RejectedExecutionHandler newHandler() {
        return switch (this) {
            case ABORT -> new ThreadPoolExecutor.AbortPolicy();
            case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
            case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
            case BLOCK -> Rejections.blockFor(WAIT);
            case REQUEUE -> Policy::requeue;
        };
    }

    private static void requeue(Runnable task, ThreadPoolExecutor pool) {
        try {
            if (!pool.getQueue().offer(task, WAIT.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new RejectedExecutionException("The queue stayed full");
            }
        } catch (InterruptedException interrupt) {
            throw new RejectedExecutionException(interrupt);
        }
    }
}
