package io.heddle;

/** Decides whether a new task starts a worker, joins the queue, or is refused. */
interface Admission {
    enum Verdict {
        ADMITTED,
        SHUT_DOWN,
        FULL,
        /** The oldest queued task has waited longer than the pool allows. */
        OVERDUE,

        /** A pool from a builder has no thread, and its factory gives none. */
        NO_THREAD
    }

    /** Unless this returns {@code ADMITTED}, the task will not run. */
    Verdict tryAdmit(Runnable task);

    /** Starts the workers that new limits allow for tasks that are already queued. */
    void adjustTo(Limits before, Limits after);
}
