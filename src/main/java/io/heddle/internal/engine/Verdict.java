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
    NO_THREAD,
    /** The queue is nearly full, and the task's tenant has more than its share of it. */
    OVER_SHARE,
    /** The task's tenant has as many tasks waiting as it may. */
    TENANT_FULL,
    /** A thread is free, but the task would have to wait for its key or its tenant, and the queue is full. */
    FULL_OF_HELD_TASKS;

    /** Tells whether this is a refusal that more workers might have avoided. */
    public boolean suggestsMoreWorkers() {
        return this != ADMITTED && this != SHUT_DOWN && this != TENANT_FULL && this != FULL_OF_HELD_TASKS;
    }
}
