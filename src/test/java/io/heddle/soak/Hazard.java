package io.heddle.soak;

/** What a lifetime may do besides submit. Each has only a few, since one hazard can hide the damage of another. */
enum Hazard {
    NESTED_CALLS,
    CANCELS,
    REMOVALS,
    RESIZES,
    INTERRUPTS,
    OBSERVERS,
    THROWING_TASKS,
    /** For constructors. */
    THROWING_HOOKS,
    /** For builders. */
    DECORATOR,
    /** For builders. */
    FAILURE_LISTENER,
    /** The factory throws, or {@code Thread.start} does, as for want of a native thread or of the thread's group. */
    THROWING_FACTORY,
    NULL_FACTORY,
    /** For builders, which then use their own factory: the thread group that the pool was built in is destroyed. */
    VANISHED_GROUP,
    /** For schedulers: a shutdown keeps periodic tasks and drops delayed ones. */
    OPPOSITE_SHUTDOWN_POLICIES,
    /** For schedulers: the other setting than the way in gives. */
    OPPOSITE_REMOVE_ON_CANCEL
}
