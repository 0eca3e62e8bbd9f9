package io.heddle.internal.future;

import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A future of a builder's pool. The pool completes it even if it never runs, and reports a failure that nobody reads.
 */
public interface TrackedFuture<V extends @Nullable Object> extends RunnableFuture<V> {
    FutureTracker tracker();

    /** Completes a future that will not run. */
    void fail(Throwable failure);
}
