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
 * Tracks whether anybody has read a future's failure, so that a builder's pool can report the ones that nobody reads.
 *
 * <p>A failure is added to the pool's {@link UnreadFailures} only after the future has completed, so that an error
 * while adding it cannot leave the future incomplete. A caller may therefore read the failure before or while it is
 * being added. The lock decides whether the reader or the adder takes it out again.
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
    public void watch(Future<?> future, Throwable thrown, UnreadFailures poolFailures) {
        if (future.isCancelled()) {
            return;
        }
        synchronized (this) {
            failure = thrown;
            unreadFailures = poolFailures;
        }
        addUnlessRead(future);
    }

    private void addUnlessRead(Future<?> future) {
        Throwable thrown;
        UnreadFailures poolFailures;
        synchronized (this) {
            thrown = failure;
            poolFailures = unreadFailures;
            if (read || added || thrown == null || poolFailures == null) {
                return;
            }
        }
        // This calls the failure's own methods, so the lock is not held.
        FailureLedger.Entry newEntry = poolFailures.add(future, thrown);
        synchronized (this) {
            if (read || added) {
                poolFailures.remove(newEntry);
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

    /**
     * Implements {@code Future.exceptionNow} of Java 19 through {@code get}. The JDK's own would not mark the failure
     * read.
     */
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
