package io.heddle.soak;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.heddle.Rejections;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** What a pool does with a task that it refuses. */
enum Policy {
    DEFAULT,
    CALLER_RUNS,
    DISCARD,
    DISCARD_OLDEST,
    REQUEUE,
    BLOCK_BRIEFLY,
    /** Waits for so long that a submitter which is never let in is reported. */
    BLOCK;

    boolean dropsWhenFull() {
        return this == DISCARD || this == DISCARD_OLDEST;
    }

    boolean dropsAfterShutdown() {
        return dropsWhenFull() || this == CALLER_RUNS;
    }

    void applyTo(ThreadPoolExecutor pool) {
        RejectedExecutionHandler handler = switch (this) {
            case DEFAULT -> pool.getRejectedExecutionHandler();
            case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
            case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
            case REQUEUE -> Policy::requeue;
            case BLOCK_BRIEFLY -> Rejections.blockFor(Duration.ofNanos(20_000));
            case BLOCK -> Rejections.blockFor(Duration.ofHours(1));
        };
        pool.setRejectedExecutionHandler(handler);
    }

    private static void requeue(Runnable task, ThreadPoolExecutor pool) {
        try {
            if (!pool.getQueue().offer(task, 20, MICROSECONDS)) {
                throw new RejectedExecutionException("still full");
            }
        } catch (InterruptedException interrupt) {
            throw new RejectedExecutionException(interrupt);
        }
    }
}
