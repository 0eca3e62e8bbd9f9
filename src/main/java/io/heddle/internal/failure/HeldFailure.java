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
 *   <li>One that is small, and leads nowhere, is simply held.
 *   <li>Any other is held softly, which never exhausts the heap, beside a {@link DetachedFailure} to report if it goes.
 *   <li>If its fields may lead to the future, it is held weakly once that has survived a collection.
 *   <li>If it has classes that can be unloaded, whose static fields may lead to the future, that happens after a minute.
 * </ul>
 *
 * <p>The lock of whichever has it, the ledger or the reporter, guards it.
 */
final class HeldFailure {
    /** The bookkeeping for a failure, which may include a whole ledger. */
    static final long LEAST_BYTES = 768;

    private static final long MOST_BYTES_HELD_FIRMLY = 64 * 1024;
    private static final long NANOS_TO_KEEP_CLASSES = 60_000_000_000L;

    /** The failure itself if that is safe to hold, and otherwise a copy. */
    private final Throwable safe;

    private final long bytes;
    private final long failureTime = System.nanoTime();
    private final boolean hasUnloadableClasses;

    /** Cleared by the first collection after the failure. Null if the failure's fields cannot lead to its future. */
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

    /** Called after each collection that has left the future. */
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
