package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;

/** Decides whether a new task starts a worker, joins the queue, or is refused. */
public interface Admission {
    /** Unless this returns {@code ADMITTED}, the task will not run. */
    Verdict tryAdmit(Runnable entry);

    /** Starts the workers that new limits allow for tasks that are already queued. */
    void adjustTo(Limits before, Limits after);

    /** Completes the sentence "The pool rejected the task: ..." for a pool that is not shut down. */
    default String reasonFor(Verdict refusal) {
        return refusal == Verdict.NO_THREAD ? "it has no thread, and its thread factory returned null" : "it is full";
    }

    /** Returns for how many more nanoseconds it is of any use to wait for the entry to be admitted. */
    default long patienceFor(Runnable entry) {
        return Parker.FOREVER;
    }
}
