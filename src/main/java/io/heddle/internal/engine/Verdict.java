package io.heddle.internal.engine;

/** Whether a new task was admitted, or why not. Flight Recorder events use these names as rejection reasons. */
public enum Verdict {
    ADMITTED,
    SHUT_DOWN,
    FULL,
    /** The oldest queued task has waited longer than the pool allows. */
    OVERDUE,
    /** The task would wait for longer than the pool allows, to judge by the tasks that are ahead of it. */
    LONG_WAIT,
    /** The task would miss its deadline. */
    TOO_LATE,
    /** The pool has no thread, and its factory gives none. */
    NO_THREAD
}
