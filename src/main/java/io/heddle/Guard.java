package io.heddle;

import java.lang.System.Logger.Level;
import java.lang.ref.Reference;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a pool from a builder knows about one of its futures, so that it neither hangs in a {@linkplain Deadlocks
 * deadlock} nor fails unseen. A failure is reported when the future is collected, unless somebody has read it by then;
 * so this must never refer to the future.
 */
final class Guard {
    /** A future that has a guard. */
    interface Holder<V extends @Nullable Object> extends RunnableFuture<V> {
        Guard guard();

        /** Completes a future that will not run. */
        void fail(Throwable failure);
    }

    private volatile boolean onWorker;
    private volatile @Nullable Deadlocks awaitedIn;
    private volatile @Nullable Throwable failure;
    private volatile boolean read;

    void startedOnWorker() {
        onWorker = true;
    }

    boolean isOnWorker() {
        return onWorker;
    }

    /** A worker calls this and then looks at the future, which completes and then calls {@link #done}. */
    void awaitIn(Deadlocks deadlocks) {
        awaitedIn = deadlocks;
    }

    void done(Holder<?> future) {
        Deadlocks deadlocks = awaitedIn;
        if (deadlocks != null) {
            awaitedIn = null;
            deadlocks.wakeWaitersFor(future);
        }
    }

    /** Call this before the future publishes the failure. */
    void watch(Future<?> future, Throwable thrown, Options options) {
        failure = thrown;
        try {
            Cleanups.cleaner().register(future, () -> reportUnlessRead(thrown, options));
        } catch (Throwable noCleaner) {
            // The future has to complete all the same, and this is the last chance to report.
            reportUnlessRead(thrown, options);
        }
    }

    private void reportUnlessRead(Throwable thrown, Options options) {
        if (read) {
            return;
        }
        if (options.failureListener() != null) {
            options.reportFailure(thrown);
        } else {
            Failures.log(Level.ERROR, options.title() + " ran a task that failed, and nobody read its future", thrown);
        }
    }

    void setRead(Future<?> future, boolean isRead) {
        try {
            read = isRead;
        } finally {
            Reference.reachabilityFence(future);
        }
    }

    /** Does what {@code Future.exceptionNow} does from Java 19, where the JDK's own would read the failure unseen. */
    Throwable readFailure(Future<?> future) {
        Throwable thrown = future.isDone() && !future.isCancelled() ? failure : null;
        if (thrown == null) {
            throw new IllegalStateException("The task has not failed: " + future);
        }
        setRead(future, true);
        return thrown;
    }
}
