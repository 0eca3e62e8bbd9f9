package io.heddle.internal.future;

import io.heddle.internal.failure.FailureLedger;
import io.heddle.internal.failure.UnreadFailures;
import io.heddle.internal.util.GuardedBy;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * What a pool from a builder knows about one of its futures, so that it does not fail unseen.
 *
 * <p>A failure is added to the pool's {@link UnreadFailures} only after the future has completed, so that nothing that
 * goes wrong there can stop it from completing. A reader may therefore come first, or at the same time. The lock
 * decides which of the two takes the failure out again.
 */
public final class FutureTracker {

    @GuardedBy("this")
    private @Nullable Throwable failure;

    @GuardedBy("this")
    private @Nullable UnreadFailures unreadFailures;

    /** What {@link UnreadFailures#add} returned, while {@code added} is true. */
    @GuardedBy("this")
    private FailureLedger.@Nullable Entry entry;

    @GuardedBy("this")
    private boolean added;

    @GuardedBy("this")
    private boolean read;

    /** Call this once the future has completed, with this failure or by being cancelled. */
    public void watch(Future<?> future, Throwable thrown, UnreadFailures ofPool) {
        if (future.isCancelled()) {
            return;
        }
        synchronized (this) {
            failure = thrown;
            unreadFailures = ofPool;
        }
        addUnlessRead(future);
    }

    private void addUnlessRead(Future<?> future) {
        Throwable thrown;
        UnreadFailures ofPool;
        synchronized (this) {
            thrown = failure;
            ofPool = unreadFailures;
            if (read || added || thrown == null || ofPool == null) {
                return;
            }
        }
        // This calls the failure's own methods, so the lock is not held.
        FailureLedger.Entry newEntry = ofPool.add(future, thrown);
        synchronized (this) {
            if (read || added) {
                ofPool.remove(newEntry);
            } else {
                entry = newEntry;
                added = true;
            }
        }
    }

    public void setRead(Future<?> future, boolean isRead) {
        try {
            synchronized (this) {
                read = isRead;
                if (isRead && added && unreadFailures != null) {
                    unreadFailures.remove(entry);
                    entry = null;
                    added = false;
                }
            }
            addUnlessRead(future);
        } finally {
            // Otherwise the future could be collected, and reported, while it is being read.
            Reference.reachabilityFence(future);
        }
    }

    /** Does what {@code Future.exceptionNow} does from Java 19, where the JDK's own would read the failure unseen. */
    public static Throwable readFailure(Future<?> future) {
        try {
            if (future.isDone() && !future.isCancelled()) {
                future.get();
            }
        } catch (ExecutionException failed) {
            return Objects.requireNonNull(failed.getCause());
        } catch (InterruptedException impossible) {
            throw new AssertionError("A future that is done made its caller wait", impossible);
        }
        throw new IllegalStateException("The task has not failed: " + future);
    }
}
