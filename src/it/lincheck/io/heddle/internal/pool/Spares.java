package io.heddle.internal.pool;

/** Starts a spare thread as a waiting task does, without the waiting, which would only dilute a search. */
public final class Spares {
    private Spares() {}

    public static void start(PoolParts pool, Runnable task) {
        if (!pool.workers.startSpare(task)) {
            throw new IllegalStateException("The pool refused to start a spare thread");
        }
    }
}
