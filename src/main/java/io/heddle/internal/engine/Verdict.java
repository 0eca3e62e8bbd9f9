package io.heddle.internal.engine;

/** Whether a new task was admitted, or why not. Flight Recorder events use these names as rejection reasons. */
public enum Verdict {
    ADMITTED,
    SHUT_DOWN,
    FULL,
    /** The oldest queued task has waited longer than the pool allows. */
    OVERDUE,
    /** The pool has no thread, and its factory gives none. */
    NO_THREAD
}
