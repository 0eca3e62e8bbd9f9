package io.heddle.internal.failure;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a failure for a report after its future has gone. Simply holding the throwable could keep that very future
 * alive, or any amount of memory, so it is held only as firmly as its {@link FailureShape} allows:
 *
 * <ul>
 *   <li>A small one that cannot refer to other objects is held strongly.
 *   <li>Any other is held softly, which never exhausts the heap, beside a {@link DetachedFailure} to report if it is cleared.
 *   <li>If its fields may refer to the future, it is held weakly once the future has survived a collection.
 *   <li>If it has unloadable classes, whose static fields may refer to the future, it is held weakly after a minute.
 * </ul>
 *
 * <p>It is guarded by the lock of its current owner: first the ledger, and then the reporter.
 */
final class HeldFailure {
    /** The memory charged for the bookkeeping of one failure, which may include a whole ledger. */
    static final long LEAST_BYTES = 768;

    private static final long MOST_BYTES_HELD_FIRMLY = 64 * 1024;
    private static final long NANOS_TO_KEEP_CLASSES = 60_000_000_000L;

    /** The failure itself if that is safe to hold, and otherwise a copy. */
    private final Throwable safe;

    private final long bytes;
    private final long failureTime = System.nanoTime();
    private final boolean hasUnloadableClasses;

    /**
     * Detects the first collection after the failure, which clears it. Null if the failure's fields cannot refer to its
     * future.
     */
    private final @Nullable WeakReference<Object> canary;

    private @Nullable Reference<Throwable> original;

    /** Calls the failure's own methods, so no lock may be held. */
    HeldFailure(Throwable failure) {
        var shape = new FailureShape(failure);
        hasUnloadableClasses = shape.hasUnloadableClasses();
        canary = shape.mayLeadAnywhere() ? new WeakReference<>(new Object()) : null;
        if (shape.isFullyMeasured() && shape.bytes() <= MOST_BYTES_HELD_FIRMLY && !hasUnloadableClasses) {
            safe = failure;
            bytes = LEAST_BYTES + shape.bytes();
        } else {
            safe = DetachedFailure.of(failure);
            original = new SoftReference<>(failure);
            bytes = LEAST_BYTES + new FailureShape(safe).bytes() + Math.min(shape.bytes(), MOST_BYTES_HELD_FIRMLY);
        }
    }

    /** Returns what this counts for in the {@link FailureBudget}. */
    long bytes() {
        return bytes;
    }

    /** Returns the failure, or its copy if it has been collected. */
    Throwable get() {
        Throwable failure = original == null ? null : original.get();
        return failure == null ? safe : failure;
    }

    /**
     * Called after each collection that the future survives. The failure may be what keeps it alive, so this may weaken
     * the reference.
     */
    void futureIsStillAlive(long now) {
        if (original instanceof SoftReference<Throwable> soft) {
            // Asking also tells the collector that the reference is in use, so that it does not clear it for its age.
            Throwable failure = soft.get();
            if ((canary != null && canary.refersTo(null))
                    || (hasUnloadableClasses && now - failureTime > NANOS_TO_KEEP_CLASSES)) {
                original = new WeakReference<>(failure);
            }
        }
    }
}
