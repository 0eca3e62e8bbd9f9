package io.heddle;

/** Decides whether a new task starts a worker, joins the queue, or is refused. */
interface Admission {
    /** Returns true if the pool has accepted the task. If this returns false or throws, the task will not run. */
    boolean tryAdmit(Runnable task);
}
