package io.heddle.internal.selfsizing;

import java.math.BigDecimal;
import java.math.MathContext;

/** Says in a sentence why a trial ended as it did. */
final class Reasons {
    static final String AT_FIRST = "It starts with a thread for each processor, and has yet to compare two sizes.";
    static final String BURST =
            "A burst of tasks arrived while every thread was blocked, so it made room for them all.";
    static final String BURST_DID_NOT_GAIN =
            "It made room for a burst of tasks, but more threads than this finished no more.";
    static final String AT_A_BOUND = "That is as near as its bounds allow to the size that it would choose.";
    static final String STALLED =
            "Tasks were waiting and none finished, so the running ones may need them or may be long.";
    static final String RELIEF = "Tasks were missing their deadlines, and run faster on fewer threads.";
    static final String ROOM = "Few tasks wait, so it leaves room for twice the threads that are in use.";

    private Reasons() {}

    /** A class whose initializer fails stays unusable, so those that write a number must not first be used in a full heap. */
    static void preload() {
        String unused = rate(Math.PI);
    }

    static String of(Trial trial, int previousSize, boolean isBetter) {
        Measurement tried = trial.measured();
        return isBetter
                ? compare(trial.size, tried, previousSize, trial.baseline)
                : compare(previousSize, trial.baseline, trial.size, tried);
    }

    private static String compare(int winner, Measurement ofWinner, int loser, Measurement ofLoser) {
        if (!ofWinner.isSaturated()) {
            return "With room for " + threads(winner) + ", tasks seldom wait.";
        }
        String but = loser > winner ? ", and " + loser + " did not do enough better, at " : ", against only ";
        return "With " + threads(winner) + " it finished " + rate(ofWinner.throughput()) + " tasks a second" + but
                + rate(ofLoser.throughput()) + (loser > winner ? "." : " with " + loser + ".");
    }

    private static String threads(int count) {
        return count + (count == 1 ? " thread" : " threads");
    }

    private static String rate(double perSecond) {
        return new BigDecimal(perSecond, new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
