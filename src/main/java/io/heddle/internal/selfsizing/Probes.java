package io.heddle.internal.selfsizing;

/**
 * Says when a pool that has settled tries another size, and by what ratio. A change of load need not show in the
 * throughput, so this never stops. Fewer threads cost throughput while they are tried, so those trials are the rarer.
 */
final class Probes {
    private static final double[] STEPS = {1.3, 1 / 1.1, 1.1, 2};

    /** The last step is only for noise in which the others cannot show a gain. */
    private static final int STEPS_WITHOUT_NOISE = 3;

    private static final int STEP_DOWN = 1;

    /** The system may run a second thread on the first one's processor for a while, so that it seems to add nothing. */
    private static final double LEAST_SIZE_OF_LARGE_PROBE = 4;

    /** Linux has kept as many as eight workers on one processor, so a small pool now and then tries this many. */
    private static final double SIZE_OF_FAR_PROBE = 16;

    private static final double HALVING = 0.5;
    private static final double PLAINLY_FALLING = 0.7;
    private static final double FLAT = 0.15;
    private static final long FIRST_REST_NANOS = 300_000_000;
    private static final long LONGEST_REST_NANOS = 500_000_000;

    private BackOff afterFarProbe = new BackOff();
    private int next;

    /** Whether the last small step down cost so little that the pool may be far too large. */
    private boolean mayBeFarTooLarge;

    private long restNanos = FIRST_REST_NANOS;
    private long restedNanos;

    /** Called when a search has ended, whose result is the more likely to be wrong the newer it is. */
    void restart() {
        restNanos = FIRST_REST_NANOS;
        restedNanos = 0;
        afterFarProbe = new BackOff();
    }

    void failed(Trial probe, boolean isNoisy) {
        if (!probe.isLarger()) {
            mayBeFarTooLarge = !mayBeFarTooLarge && probe.scaling() < (isNoisy ? FLAT : PLAINLY_FALLING);
            if (mayBeFarTooLarge && Math.abs(probe.scaling()) < FLAT) {
                // The step cost nothing at all, so half is tried without a rest.
                next = STEP_DOWN;
                restedNanos = restNanos;
            }
        }
    }

    /** Returns the ratio of the next trial to the chosen size, or 1 if it is not yet time for one. */
    double stepAfter(Measurement round, int size, boolean isNoisy) {
        restedNanos += round.nanos();
        afterFarProbe.timePassed(round.nanos());
        if (restedNanos < Math.max(restNanos, 3 * round.nanos())) {
            return 1;
        }
        restedNanos = 0;
        restNanos = Math.min(restNanos + FIRST_REST_NANOS / 2, LONGEST_REST_NANOS);
        double step = STEPS[next];
        next = next + 1 < (isNoisy ? STEPS.length : STEPS_WITHOUT_NOISE) ? next + 1 : 0;
        if (step == STEPS[0]) {
            boolean goesFar = 2 * size <= SIZE_OF_FAR_PROBE && !afterFarProbe.isInForce();
            afterFarProbe.begin();
            return Math.max(step, (goesFar ? SIZE_OF_FAR_PROBE : LEAST_SIZE_OF_LARGE_PROBE) / size);
        }
        return step < 1 && mayBeFarTooLarge ? HALVING : step;
    }
}
