package io.heddle.agent;

/** What became of a {@link Site}, with a remark if it was moved and the reason if it was not. */
record Outcome(boolean isMoved, String text) {
    static Outcome moved(String remark) {
        return new Outcome(true, remark);
    }

    static Outcome leftAlone(String reason) {
        return new Outcome(false, reason);
    }
}
