package io.heddle.internal.selfsizing;

import org.jspecify.annotations.Nullable;

/**
 * Gives a burst of tasks that block its threads at once. A search takes several tasks' time for each step, so the burst
 * would be over, or past its deadline, before the search had got anywhere.
 *
 * <p>The new threads may only queue for something else, such as a connection. So a few tasks' time later, the
 * throughput is compared with what that many threads should do, and those that add nothing are taken back. Once a search
 * has found that more threads do not help, bursts get none.
 */
final class Bursts {
    /** Up to this size the pool grows in one step, and from there by doubling. */
    static final int LARGEST_FIRST_STEP = 256;
    /** After this long without a waiting task, the next to wait may be the start of a burst. */
    private static final long CALM_NANOS = 50_000_000;

    private static final long ONSET_NANOS = 35_000_000;

    /** With shorter tasks, a search is quick enough. */
    private static final long LEAST_TASK_NANOS = 2_000_000;

    private static final int TASK_LENGTHS_UNTIL_REVIEW = 3;
    private static final int ENOUGH_TASKS = 30;
    private static final long LEAST_NANOS_UNTIL_REVIEW = 40_000_000;
    private static final long MOST_NANOS_UNTIL_REVIEW = 1_000_000_000;

    private boolean threadsMayHelp = true;
    private boolean latestGotThreads = true;
    private long calmNanos;
    private long waitedNanos;

    /** What the pool did from when tasks began to wait until it grew. */
    private Measurement onset = Measurement.NONE;

    /** How long the burst's first tasks took, which no other held up. It is 0 until one has finished. */
    private double taskNanos;

    private int sizeBefore;
    private long tasksReviewed;

    /** Null unless the pool has grown for a burst, and that has yet to be reviewed. */
    private @Nullable Measurement sinceGrowth;

    /** Takes in what was last learned about having more threads than the chosen size. */
    void threadsMayHelp(boolean may) {
        threadsMayHelp = may;
    }

    /** A trial of fewer threads makes tasks wait, which must not be taken for a burst. */
    void smallerTrialBegan() {
        calmNanos = 0;
        waitedNanos = ONSET_NANOS;
        sinceGrowth = null;
    }

    /** Tells whether the next sample could be the one that starts a burst. */
    boolean isWatching() {
        return threadsMayHelp && waitedNanos < ONSET_NANOS;
    }

    /** Tells whether a burst that began now would probably get its threads. */
    boolean areWelcome() {
        return sinceGrowth != null ? sinceGrowth.nanos() < ONSET_NANOS : isWatching() && latestGotThreads;
    }

    /** A review of few tasks has seen only the shortest, and may have taken back threads that would have helped. */
    boolean reviewSawEnough() {
        return tasksReviewed >= ENOUGH_TASKS;
    }

    /** Returns the size that the pool has to change to, or 0. */
    long sizeAfter(Sample sample, int size, boolean mayGrow) {
        calmNanos = sample.waiting() ? 0 : calmNanos + sample.nanos();
        if (sinceGrowth != null) {
            return review(sinceGrowth, sample, size);
        }
        if (calmNanos >= CALM_NANOS) {
            waitedNanos = 0;
            onset = Measurement.NONE;
        }
        if (!sample.waiting()) {
            return 0;
        }
        boolean isOnset = mayGrow && isWatching();
        waitedNanos += sample.nanos();
        return isOnset ? atOnset(sample, size) : 0;
    }

    private long atOnset(Sample sample, int size) {
        onset = onset.plus(Measurement.of(sample));
        latestGotThreads = sample.allBlocked() && onset.meanTaskNanos() >= LEAST_TASK_NANOS;
        if (!latestGotThreads || sample.tasks() <= size) {
            return 0;
        }
        waitedNanos = ONSET_NANOS;
        sizeBefore = size;
        taskNanos = onset.finished() > 0 ? onset.meanTaskNanos() : 0;
        sinceGrowth = Measurement.NONE;
        return roomFor(sample, size);
    }

    private static long roomFor(Sample sample, int size) {
        return Math.min(2 * sample.tasks(), Math.max(LARGEST_FIRST_STEP, 2L * size));
    }

    private long review(Measurement earlier, Sample sample, int size) {
        Measurement seen = earlier.plus(Measurement.of(sample));
        tasksReviewed = seen.finished();
        if (taskNanos == 0 && sample.finished() > 0) {
            taskNanos = (double) (onset.nanos() + seen.nanos());
        }
        boolean isDue = taskNanos > 0
                && seen.nanos() >= Math.max(TASK_LENGTHS_UNTIL_REVIEW * taskNanos, LEAST_NANOS_UNTIL_REVIEW);
        boolean isOver = sample.busy() <= sizeBefore || seen.nanos() >= MOST_NANOS_UNTIL_REVIEW;
        sinceGrowth = isDue || isOver ? null : seen;
        if (sinceGrowth != null && earlier.nanos() < ONSET_NANOS && sample.tasks() > size) {
            // The burst is still arriving.
            return roomFor(sample, size);
        }
        long useful = Math.max(Math.round(seen.throughput() * taskNanos / 1e9), sizeBefore);
        return isDue && 2 * useful < sample.busy() ? useful : 0;
    }
}
