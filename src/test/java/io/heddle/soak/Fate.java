package io.heddle.soak;

/** What can become of a task. Each meets exactly one of these. */
enum Fate {
    RAN("ran on a worker"),
    RAN_IN_CALLER("ran in the caller"),
    REJECTED("rejected"),
    NO_THREAD("refused for want of a thread"),
    REMOVED("removed"),
    HANDED_BACK("handed back by a shutdown"),
    SKIPPED("skipped as beforeExecute threw"),
    CANCELLED("cancelled by its owner"),
    EXPIRED("expired at its deadline"),
    DROPPED("dropped by a policy");

    private final String description;

    Fate(String description) {
        this.description = description;
    }

    boolean isRun() {
        return this == RAN || this == RAN_IN_CALLER;
    }

    boolean completesFuture() {
        return isRun() || this == SKIPPED;
    }

    @Override
    public String toString() {
        return description;
    }
}
