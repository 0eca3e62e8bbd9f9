package io.heddle.soak;

/** What can become of a task. Each task must meet exactly one. */
enum Fate {
    RAN,
    /** The call that submitted it threw. */
    REFUSED,
    /** {@code remove} returned true. */
    REMOVED,
    /** It was in the list from {@code shutdownNow}. */
    HANDED_BACK,
    /** The soak cancelled its future, and it had not run when the ledger was audited. */
    CANCELLED,
    /** A policy, a shutdown or a failing {@code beforeExecute} dropped it, and said so. */
    DROPPED
}
