package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;

/** Decides whether a new task starts a worker, joins the queue, or is refused. */
public interface Admission {
    /** Unless this returns {@code ADMITTED}, the task will not run. */
    Verdict tryAdmit(Runnable entry);

    /** Starts the workers that new limits allow for tasks that are already queued. */
    void adjustTo(Limits before, Limits after);

    /** Completes the sentence "The pool rejected the task: ..." for a pool that is not shut down. */
    default String reasonFor(Runnable entry, Verdict refusal) {
        return refusal == Verdict.NO_THREAD ? "it has no thread, and its thread factory returned null" : "it is full";
    }

    /** Returns for how many more nanoseconds it is of any use to wait for the entry to be admitted. */
    default long patienceFor(Runnable entry) {
        return Parker.FOREVER;
    }

    /**
     * Returns where a submitter waits after a refusal that need not hold for other tasks, so that it does not hold up
     * their submitters. Null stands for the pool's one line.
     */
    default @Nullable BlockedSubmitters sideLineFor(Runnable entry, Verdict refusal) {
        return null;
    }

    /** Returns the handler for a refused entry: the pool's, or another if that would break a promise. */
    default RejectedExecutionHandler handlerFor(Runnable entry, RejectedExecutionHandler poolHandler) {
        return poolHandler;
    }

    /** Called once for each entry that counts as rejected, however often it was tried. */
    default void countRejection(Runnable entry) {}
}
