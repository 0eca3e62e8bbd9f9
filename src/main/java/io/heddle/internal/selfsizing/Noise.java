package io.heddle.internal.selfsizing;

/** How much the logarithm of a rate varies from one round to the next at the same size. */
final class Noise {
    private static final double MOST_ROUNDS_OF_MEMORY = 12;

    /** One pause must not make every later comparison slow, so it counts as a change of only this much. */
    private static final double LARGEST_CHANGE = 0.7;

    private double variance = 0.05 * 0.05;

    /** The first guess at the variance counts as two rounds. */
    private double roundsOfMemory = 2;

    /** Takes in the gain of a round over the one before, unless it is NaN. */
    void add(double gain) {
        if (!Double.isNaN(gain)) {
            double change = Math.min(Math.abs(gain), LARGEST_CHANGE);
            roundsOfMemory = Math.min(roundsOfMemory + 1, MOST_ROUNDS_OF_MEMORY);
            variance += (change * change / 2 - variance) / roundsOfMemory;
        }
    }

    double ofOneRound() {
        return Math.sqrt(variance);
    }

    /** Returns the standard error of the gain of one measurement over another. */
    double between(Measurement one, Measurement other) {
        return Math.sqrt(variance * (1.0 / one.rounds() + 1.0 / other.rounds()));
    }
}
