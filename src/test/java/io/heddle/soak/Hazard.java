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
    THROWING_FACTORY,
    NULL_FACTORY,
    /** For schedulers: a shutdown keeps periodic tasks and drops delayed ones. */
    OPPOSITE_SHUTDOWN_POLICIES,
    /** For schedulers: the other setting than the way in gives. */
    OPPOSITE_REMOVE_ON_CANCEL
}
