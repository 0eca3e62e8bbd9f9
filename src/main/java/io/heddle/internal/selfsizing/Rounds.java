package io.heddle.internal.selfsizing;

import org.jspecify.annotations.Nullable;

/**
 * Groups samples into rounds, and keeps track of how noisy those are. A round lasts until each busy worker has finished
 * about one task, so that the same rules serve tasks of microseconds and tasks of minutes.
 */
final class Rounds {
    private static final long SHORTEST_NANOS = 19_000_000;
    private static final long QUOTA_PERIOD_NANOS = 100_000_000;
    private static final int LEAST_TASKS = 4;
    private static final int FEW_TASKS = 100;
    private static final double VARIANCE_OF_ONE_TASK = 0.5;
    private static final double NOISE_MEMORY_ROUNDS = 12;

    /** One pause must not make every later comparison slow, so it counts as a change of only this much. */
    private static final double LARGEST_CHANGE = 0.7;

    private Measurement open = Measurement.NONE;
    private @Nullable Measurement previous;
    private long tasksToSkip;
    private long sincePause = Integer.MAX_VALUE;
    private boolean isThrottled;

    /** The variance of the logarithm of one round's throughput. */
    private double variance = 0.05 * 0.05;

    /** Starts afresh, and ignores the next tasks, which began at the previous size. */
    void restart(int tasksInProgress) {
        open = Measurement.NONE;
        previous = null;
        tasksToSkip = tasksInProgress;
    }

    /** Returns the round that this sample completes, if it does. */
    @Nullable
    Measurement add(Sample sample) {
        notePause(sample);
        if (tasksToSkip > 0) {
            tasksToSkip -= sample.finished();
            return null;
        }
        if (sincePause == 0 && !isThrottled) {
            // A single pause, as for a garbage collection, says nothing about the size.
            return null;
        }
        open = open.plus(Measurement.of(sample));
        if (open.nanos() < (isThrottled ? QUOTA_PERIOD_NANOS - Sample.INTERVAL_NANOS / 2 : SHORTEST_NANOS)
                || open.finished() < Math.max(open.meanBusy(), LEAST_TASKS)) {
            return null;
        }
        Measurement round = open.asOneRound();
        if (previous != null && previous.isSaturated() && round.isSaturated()) {
            double change = Math.min(Math.abs(round.gainOver(previous)), LARGEST_CHANGE);
            variance += (change * change / 2 - variance) / NOISE_MEMORY_ROUNDS;
        }
        previous = round;
        open = Measurement.NONE;
        return round;
    }

    /**
     * A container that has used up its CPU quota is stopped until the next period. A round within one period would see
     * only the sprint, in which more threads do more, so rounds then span whole periods.
     */
    private void notePause(Sample sample) {
        sincePause += sample.nanos();
        boolean isRecent = sincePause <= 3 * QUOTA_PERIOD_NANOS;
        if (sample.nanos() > 2 * Sample.INTERVAL_NANOS) {
            isThrottled = isRecent;
            sincePause = 0;
        } else {
            isThrottled &= isRecent;
        }
    }

    boolean isThrottled() {
        return isThrottled;
    }

    /** Returns the standard error of the gain of one measurement over another. */
    double errorOfGain(Measurement one, Measurement other) {
        double seen = variance * (1.0 / one.rounds() + 1.0 / other.rounds());
        // A few tasks can be unusually long or short, however steady the earlier rounds were.
        double ofFewTasks = VARIANCE_OF_ONE_TASK * (1.0 / one.finished() + 1.0 / other.finished());
        return Math.sqrt(Math.min(one.finished(), other.finished()) < FEW_TASKS ? Math.max(seen, ofFewTasks) : seen);
    }
}
