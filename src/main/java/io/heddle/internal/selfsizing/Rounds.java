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

    /** A busy machine seldom makes rounds vary by this much, and tasks of very different lengths do. */
    private static final double UNEVEN = 0.18;

    private final Noise countNoise = new Noise();
    private final Noise runTimeNoise = new Noise();

    private Measurement open = Measurement.NONE;
    private @Nullable Measurement previous;
    private long tasksToSkip;
    private long sincePause = Integer.MAX_VALUE;
    private boolean isThrottled;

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
            countNoise.add(round.gainOver(previous));
            runTimeNoise.add(round.typicalGainOver(previous));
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

    /** Tells whether the number of finished tasks is a poor guide, as when a few tasks are far longer than the rest. */
    boolean areUneven() {
        return countNoise.ofOneRound() > UNEVEN && !isThrottled;
    }

    /** Returns the standard error of {@link Measurement#gainOver}. */
    double errorOfGain(Measurement one, Measurement other) {
        return atLeastThatOfFewTasks(countNoise.between(one, other), one, other);
    }

    /** Returns the standard error of {@link Measurement#typicalGainOver}. */
    double errorOfTypicalGain(Measurement one, Measurement other) {
        return atLeastThatOfFewTasks(runTimeNoise.between(one, other), one, other);
    }

    /** A few tasks can be unusually long or short, however steady the earlier rounds were. */
    private static double atLeastThatOfFewTasks(double error, Measurement one, Measurement other) {
        double ofFewTasks = Math.sqrt(VARIANCE_OF_ONE_TASK * (1.0 / one.finished() + 1.0 / other.finished()));
        return Math.min(one.finished(), other.finished()) < FEW_TASKS ? Math.max(error, ofFewTasks) : error;
    }
}
