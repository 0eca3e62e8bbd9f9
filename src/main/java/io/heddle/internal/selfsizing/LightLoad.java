package io.heddle.internal.selfsizing;

import org.jspecify.annotations.Nullable;

/**
 * Watches a pool in which tasks seldom wait. Its throughput is then only what is asked of it, so it is the time that a
 * task takes which shows whether the load has changed.
 */
final class LightLoad {
    private static final long WINDOW_NANOS = 300_000_000;
    private static final int LEAST_TASKS = 200;
    private static final double FIRST_THRESHOLD = 1.4;
    private static final double WIDENING = 1.25;
    private static final double BACKLOG_GROWTH = 1.5;

    private Measurement window = Measurement.NONE;
    private double knownTaskNanos;
    private boolean differedBefore;
    private double threshold = FIRST_THRESHOLD;
    private double mostTasksDuringCut = Double.MAX_VALUE;

    /** Notes how long a task took when the pool's size was last judged. */
    void sizeWasJudged(Measurement at) {
        knownTaskNanos = at.meanTaskNanos();
        window = Measurement.NONE;
    }

    /** Notes that fewer threads are about to be tried than these, which are in use. */
    void cutBegan(int inUse) {
        mostTasksDuringCut = BACKLOG_GROWTH * inUse;
    }

    void cutEnded() {
        mostTasksDuringCut = Double.MAX_VALUE;
    }

    /** Threads that only held each other up are not missed. If tasks pile up without them, they were needed. */
    boolean cutWentTooFar(Sample sample) {
        return sample.tasks() > mostTasksDuringCut;
    }

    /** Tasks whose length varies by itself would otherwise be held up again and again for nothing. */
    void changeWas(boolean real) {
        threshold = real ? FIRST_THRESHOLD : threshold * WIDENING;
    }

    /** Returns the latest measurement if tasks take much more or less time than they did, and otherwise null. */
    @Nullable
    Measurement changeAfter(Measurement round) {
        window = window.plus(round);
        if (window.nanos() < WINDOW_NANOS || window.finished() < LEAST_TASKS) {
            return null;
        }
        Measurement latest = window;
        window = Measurement.NONE;
        double before = knownTaskNanos;
        double now = latest.meanTaskNanos();
        boolean differs = Math.max(now, before) > threshold * Math.min(now, before);
        // The first window that differs may be a fluke, and is part old load and part new.
        boolean isConfirmed = differs && differedBefore;
        differedBefore = differs && !isConfirmed;
        if (!isConfirmed) {
            return null;
        }
        knownTaskNanos = now;
        return before == 0 ? null : latest;
    }
}
