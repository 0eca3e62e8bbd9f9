package io.heddle.internal.engine;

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
}
