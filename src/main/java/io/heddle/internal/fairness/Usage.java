package io.heddle.internal.fairness;

/**
 * The worker time that a tenant has used at one priority, divided by its weight. The tenant with the least goes next.
 *
 * <p>A task's length is known only when it ends. If it were charged only then, a tenant with long tasks could take every
 * worker at once. So running tasks count for their expected length, or for as long as they have run if that is more.
 */
final class Usage {
    private final double weight;
    private double finished;
    private int running;
    private long expectedNanos;

    /** It may overflow, which cancels out in {@link #elapsedNanos}. */
    private long sumOfStarts;

    Usage(double weight) {
        this.weight = weight;
    }

    private long elapsedNanos(long now) {
        return running * now - sumOfStarts;
    }

    /** Returns what has been used so far, which no later figure is below. */
    double spent(long now) {
        return finished + elapsedNanos(now) / weight;
    }

    /** Like {@link #spent}, but with what the running tasks are expected to use. */
    double charged(long now) {
        return finished + Math.max(elapsedNanos(now), expectedNanos) / weight;
    }

    /** A share that was not used cannot be saved up. */
    void raiseTo(double floor, long now) {
        finished += Math.max(floor - spent(now), 0);
    }

    void started(long now, long expected) {
        running++;
        sumOfStarts += now;
        expectedNanos += expected;
    }

    void ended(long start, long expected, long now) {
        running--;
        sumOfStarts -= start;
        expectedNanos -= expected;
        finished += (now - start) / weight;
    }
}
