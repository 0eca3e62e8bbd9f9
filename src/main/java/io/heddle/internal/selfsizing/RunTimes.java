package io.heddle.internal.selfsizing;

/**
 * How long some tasks ran. It keeps logarithms, whose mean a few very long tasks hardly move.
 *
 * @param sumOfLogarithms the natural logarithms of the tasks' nanoseconds, added up
 */
record RunTimes(double count, double sumOfLogarithms) {
    static final RunTimes NONE = new RunTimes(0, 0);

    RunTimes plus(RunTimes other) {
        return new RunTimes(count + other.count, sumOfLogarithms + other.sumOfLogarithms);
    }

    RunTimes halved() {
        return new RunTimes(count / 2, sumOfLogarithms / 2);
    }

    /** Returns the logarithm of how many times as long as the others these tasks typically ran, or NaN if unknown. */
    double slowdownFrom(RunTimes other) {
        return sumOfLogarithms / count - other.sumOfLogarithms / other.count;
    }
}
