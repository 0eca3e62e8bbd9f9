package io.heddle.internal.engine;

/** What admission makes of a new task. The names of the refusals are also the reasons in Flight Recorder events. */
public enum Verdict {
    ADMITTED,
    SHUT_DOWN,
    FULL,
    /** The oldest queued task has waited longer than the pool allows. */
    OVERDUE,
    /** The pool has no thread, and its factory gives none. */
    NO_THREAD
}
