package io.heddle.agent;

/** What became of a {@link Site}, with a remark if it was moved and the reason if it was not. */
record Outcome(boolean isMoved, String text) {
    static final Outcome WITH_HEDDLES_QUEUE = new Outcome(true, "with Heddle's queue");
    static final Outcome WITH_JDKS_QUEUE = new Outcome(true, "with the JDK's queue");
    static final Outcome WITH_OWN_QUEUE = new Outcome(true, "with its own queue");

    static Outcome leftAlone(String reason) {
        return new Outcome(false, reason);
    }
}
