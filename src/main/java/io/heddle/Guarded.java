package io.heddle;

import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** A future of a pool from a builder, as {@link Deadlocks} sees it. */
interface Guarded<V extends @Nullable Object> extends RunnableFuture<V> {
    /** Tells whether one of the pool's workers has begun to run it. */
    boolean isOnWorker();

    /** Completes a future that was withdrawn from the queue. */
    void fail(Throwable failure);
}
