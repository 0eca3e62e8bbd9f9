package io.heddle.internal.sizing;

import io.heddle.internal.engine.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Predicts how long a new task would wait: the number of tasks that must finish first, times how often one does.
 *
 * <p>The averages are volatile, but workers update them without a lock. A race only loses a sample.
 */
public final class WaitForecast {
    private static final int LEAST_SAMPLES = 3;

    /** The averages cover about this many times the horizon, within the two limits on the number of tasks. */
    private static final int HORIZONS_OF_MEMORY = 4;

    private static final double FEWEST_TASKS_OF_MEMORY = 32;
    private static final double MOST_TASKS_OF_MEMORY = 4096;

    /** One task that hung for an hour must not make the pool refuse work for long. */
    private static final int MOST_TIMES_THE_MEAN = 64;

    private final GrowFirstSizing sizing;
    private final long horizonNanos;

    private volatile int samples;
    private volatile double meanRunNanos;

    /** The time from one task's end to the next while every worker is busy. */
    private volatile double meanGapNanos;

    private volatile long latestEnd;
    private volatile @Nullable Limits limitsSeen;
    private volatile int ceilingSeen;

    /** The horizon is about the longest wait that will be allowed. */
    public WaitForecast(GrowFirstSizing sizing, long horizonNanos) {
        this.sizing = sizing;
        this.horizonNanos = horizonNanos;
    }

    public void record(long runNanos, long now) {
        double run = meanRunNanos;
        double gap = gapNanos();
        int seen = samples;
        double sample =
                seen == 0 ? runNanos : Math.min((double) runNanos, MOST_TIMES_THE_MEAN * run + 2.0 * horizonNanos);
        double memory = Math.min(
                Math.max(HORIZONS_OF_MEMORY * (horizonNanos / (gap + 1)), FEWEST_TASKS_OF_MEMORY),
                MOST_TASKS_OF_MEMORY);
        double weight = 1 / Math.min(seen + 1, memory);
        meanRunNanos = run + (sample - run) * weight;
        meanGapNanos = gap + (sample / sizing.ceiling() - gap) * weight;
        limitsSeen = sizing.limits();
        ceilingSeen = sizing.ceiling();
        latestEnd = now;
        if (seen < MOST_TASKS_OF_MEMORY) {
            samples = seen + 1;
        }
    }

    /** Returns 0 until some tasks have been timed. */
    public double meanRunNanos() {
        return samples < LEAST_SAMPLES ? 0 : meanRunNanos;
    }

    /** Returns how long it will be until the tasks ahead have finished, or 0 until some have been timed. */
    public double waitNanos(WaitLimit.Outlook outlook, long now) {
        double gap = gapNanos();
        double tasks = outlook.runNanos() == 0
                ? outlook.ahead()
                : 1 + (outlook.ahead() - 1.0) * outlook.runNanos() / (meanRunNanos + 1);
        return samples < LEAST_SAMPLES ? 0 : tasks * gap - Math.min((double) (now - latestEnd), gap);
    }

    /** After a resize, tasks are taken to run as long as before. A self-sizing pool's own trials are too brief to count. */
    @SuppressWarnings("ReferenceEquality") // Each resize makes new limits.
    private double gapNanos() {
        return limitsSeen == sizing.limits() ? meanGapNanos : meanGapNanos * ceilingSeen / sizing.ceiling();
    }
}
