package io.heddle.internal.selfsizing;

import org.jspecify.annotations.Nullable;

/**
 * Notices tasks that miss their deadline although they hardly queued. With too many threads, the wait moves from the
 * pool's queue, which refuses what it cannot serve in time, to a connection or a lock, which does not. No task need
 * then wait for a thread, so nothing else would make the pool try fewer.
 */
final class SlowTasks {
    private static final long WINDOW_NANOS = 200_000_000;
    private static final int LEAST_TASKS = 3;
    private static final double LEAST_SHARE = 0.003;

    /** In force after fewer threads did not help, since the tasks are then simply too long. */
    private final BackOff ignoring = new BackOff();

    private Measurement window = Measurement.NONE;
    private long slow;
    private boolean wereMany;
    private boolean isFirstHalving;

    /** Returns the latest measurement if fewer threads should be tried, and otherwise null. */
    @Nullable
    Measurement excessAfter(Sample sample) {
        window = window.plus(Measurement.of(sample));
        slow += sample.tooSlow();
        if (window.nanos() < WINDOW_NANOS || window.finished() < window.meanBusy()) {
            return null;
        }
        boolean areMany = slow >= Math.max(LEAST_TASKS, LEAST_SHARE * window.finished());
        // One window can be a pause of the JVM, or a chance run of long tasks.
        boolean isConfirmed = areMany && wereMany;
        Measurement latest = window;
        restart();
        wereMany = areMany;
        isFirstHalving = true;
        return isConfirmed && !ignoring.isInForce() ? latest.asOneRound() : null;
    }

    void timePassed(long nanos) {
        ignoring.timePassed(nanos);
    }

    private void restart() {
        window = Measurement.NONE;
        slow = 0;
        wereMany = false;
    }

    /** The first of a run of halvings decides, since the last of them is bound not to help. */
    void fewerThreadsHelped(boolean helped) {
        if (isFirstHalving && !helped) {
            ignoring.begin();
        }
        isFirstHalving = false;
        restart();
    }
}
