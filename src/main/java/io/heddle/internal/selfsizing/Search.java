package io.heddle.internal.selfsizing;

/**
 * Chooses which size to try next. It takes ever larger steps while they pay, until the best size lies between two that
 * are worse, and then halves the wider of the two gaps until both are small.
 */
final class Search {
    private static final double LARGEST_STEP = 2;

    /** The step when the last one showed no sign of coming near the best size. */
    private static final double LEAP = 4;

    private static final double IN_PROPORTION = 0.9;
    private static final double FLAT = 0.2;

    /** A gap between sizes of at most this ratio is not worth another trial. */
    private static final double FINEST_STEP = 1.1;

    /** Stands for a side on which no worse size is known yet. */
    private static final int UNKNOWN = 0;

    private final int min;
    private final int max;
    private int best;
    private int worseBelow = UNKNOWN;
    private int worseAbove = UNKNOWN;
    private boolean upward;
    private double step;

    /** Whether each thread up to the best size added a full share of throughput, so that no smaller size can be better. */
    private boolean scalesUpToBest;

    /** The first step is the ratio of the first trial to the start, so it is below 1 for a search downward. */
    Search(int start, double firstStep, int min, int max) {
        this.min = min;
        this.max = max;
        best = start;
        upward = firstStep > 1;
        step = upward ? firstStep : 1 / firstStep;
    }

    /** Returns the next size to try, or the best if the search is over. */
    int next() {
        boolean mayExploreUp = worseAbove == UNKNOWN && best < max;
        boolean mayExploreDown = worseBelow == UNKNOWN && best > min;
        if (mayExploreUp && (upward || !mayExploreDown)) {
            return (int) Math.min(Math.max(Math.round(best * step), best + 1L), max);
        }
        if (mayExploreDown) {
            return (int) Math.max(Math.min(Math.round(best / step), best - 1), min);
        }
        double gapBelow = scalesUpToBest ? 1 : gapTo(worseBelow);
        double gapAbove = gapTo(worseAbove);
        if (Math.max(gapBelow, gapAbove) <= FINEST_STEP) {
            return best;
        }
        return (int) Math.round(Math.sqrt((double) best * (gapBelow >= gapAbove ? worseBelow : worseAbove)));
    }

    private double gapTo(int worse) {
        return worse == UNKNOWN || Math.abs(worse - best) < 2
                ? 1
                : (double) Math.max(worse, best) / Math.min(worse, best);
    }

    /**
     * Takes in the outcome of a trial.
     *
     * @param scaling 1 if the throughput of the two sizes was in proportion to them, and 0 if it was the same
     */
    void record(int tried, boolean isBetter, double scaling) {
        boolean largerWins = isBetter == (tried > best);
        if (largerWins) {
            worseBelow = Math.min(tried, best);
            scalesUpToBest = scaling > IN_PROPORTION;
        } else {
            worseAbove = Math.max(tried, best);
            scalesUpToBest &= !isBetter;
        }
        if (isBetter) {
            boolean isFarOff = step >= LARGEST_STEP && (largerWins ? scaling > IN_PROPORTION : scaling < FLAT);
            best = tried;
            upward = largerWins;
            step = isFarOff ? LEAP : Math.min(step * step, LARGEST_STEP);
        }
    }

    int best() {
        return best;
    }
}
