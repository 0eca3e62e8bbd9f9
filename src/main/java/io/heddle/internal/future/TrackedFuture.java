package io.heddle.internal.future;

import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** A future of a pool from a builder, which sees to it that the future neither hangs nor fails unseen. */
public interface TrackedFuture<V extends @Nullable Object> extends RunnableFuture<V> {
    FutureTracker tracker();

    /** Completes a future that will not run. */
    void fail(Throwable failure);
}
