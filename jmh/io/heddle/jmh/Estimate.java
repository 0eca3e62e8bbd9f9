package io.heddle.jmh;

import org.openjdk.jmh.util.Statistics;

/** A mean and the half-width of its 99.9% confidence interval, which is NaN if the run was too short to tell. */
record Estimate(double mean, double error) {
    private static final double CONFIDENCE = 0.999;

    static Estimate of(Statistics samples) {
        return new Estimate(samples.getMean(), samples.getMeanErrorAt(CONFIDENCE));
    }

    /** Turns an estimate of a logarithm into one of the number. The error is that of the upper side, the wider one. */
    Estimate exponential() {
        return new Estimate(Math.exp(mean), Math.exp(mean) * Math.expm1(error));
    }

    /** The two relative errors are taken to be independent. */
    Estimate dividedBy(Estimate other) {
        double quotient = mean / other.mean;
        return new Estimate(quotient, quotient * Math.hypot(error / mean, other.error / other.mean));
    }
}
