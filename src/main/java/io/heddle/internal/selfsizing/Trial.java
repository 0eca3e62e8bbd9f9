package io.heddle.internal.selfsizing;

/** A spell at another size, which is measured until it is clear whether that size is better than the chosen one. */
final class Trial {
    /**
     * More threads have to earn their place. This is the least gain in throughput, as a share of the growth in size, that
     * makes a small step worthwhile.
     */
    private static final double LEAST_PRICE = 0.03;

    /**
     * A large step has to earn more. Its gain is near 0 if the best size is below it and near 1 if that is above it, so a
     * price between the two is the safest against noise. The smaller steps that follow find what this passes over.
     */
    private static final double MOST_PRICE = 0.35;

    private static final double PRICE_GROWTH = 0.65;

    /** A step of more than four times costs no more, so that even the longest pays if it doubles the throughput. */
    private static final double LARGEST_STEP_PRICED = Math.log(4);

    /** A large step may be misjudged by this share of itself, since the smaller steps that follow put that right. */
    private static final double TOLERANCE = 0.15;

    /** A pool that has settled gives up no more of its throughput than this, however many threads that would save. */
    private static final double MOST_LOSS_OF_A_PROBE = 0.04;

    private static final long LONGEST_NANOS = 200_000_000;
    private static final int ENOUGH_TASKS = 100;
    private static final int MOST_ROUNDS = 6;
    private static final double STANDARD_ERRORS = 2;

    private static final double SLIGHTLY_LONGER = 1.15;

    private static final double SMALL_STEP_DOWN = Math.log(0.7);
    private static final int LOOKS_AT_WORKERS = 4;

    /**
     * If tasks only hold each other up, a step down makes them quicker in proportion, and costs no throughput. Otherwise
     * it is the other way round. The line is drawn at this share of the step.
     */
    private static final double RELIEF_OF_STEP = 0.5;

    /** Why a size is tried, which decides what makes it better. */
    enum Purpose {
        SEARCH,

        /** The size has to be clearly better. Otherwise noise would keep moving a pool whose load is steady. */
        PROBE,

        /** {@linkplain SlowTasks Tasks are too slow}, and the smaller size has to make them quicker. */
        RELIEF
    }

    enum Outcome {
        UNDECIDED,
        BETTER,
        WORSE
    }

    final int size;
    final Measurement baseline;
    final Purpose purpose;

    /** The logarithm of the ratio of the two sizes. */
    private final double step;

    private Measurement measured = Measurement.NONE;
    private double gain;
    private int looks;
    private int looksAtBlockedWorkers;

    Trial(int size, double baselineSize, Measurement baseline, Purpose purpose) {
        this.size = size;
        this.baseline = baseline;
        this.purpose = purpose;
        step = Math.log(size / baselineSize);
    }

    Measurement measured() {
        return measured;
    }

    double ratio() {
        return Math.exp(step);
    }

    boolean isLarger() {
        return step > 0;
    }

    /** Returns 1 if the throughput has changed in proportion to the size, and 0 if it has not changed. */
    double scaling() {
        return gain / step;
    }

    Outcome add(Measurement round, Rounds rounds) {
        measured = measured.plus(round);
        if (!measured.isEnough()) {
            return Outcome.UNDECIDED;
        }
        gain = measured.gainOver(baseline);
        if (purpose == Purpose.RELIEF) {
            // Tasks that hang also run for less time once they queue, since their deadline cuts them short sooner.
            double margin = RELIEF_OF_STEP * step;
            return outcome(measured.runTimes().slowdownFrom(baseline.runTimes()) < margin && gain > margin);
        }
        double doubt = STANDARD_ERRORS * rounds.errorOfGain(measured, baseline);
        double typical = measured.typicalGainOver(baseline);
        // A little waiting stretches the short tasks most, so the typical run time alone must not justify fewer
        // threads.
        boolean isUsable = isLarger() ? !Double.isNaN(typical) : typical < gain;
        if (isUsable && rounds.areUneven() && workersMostlyBlock()) {
            gain = Math.min(Math.max(typical, gain - doubt), gain + doubt);
            doubt = Math.min(doubt, STANDARD_ERRORS * rounds.errorOfTypicalGain(measured, baseline));
        }
        double advantage = gain - price();
        if (!measured.isSaturated()) {
            // There are too few tasks to show what this size can do. More threads are right if they slow no task.
            boolean harmless = measured.meanTaskNanos() < SLIGHTLY_LONGER * baseline.meanTaskNanos();
            return outcome(isLarger() && (harmless || advantage > 0));
        }
        // In much noise, a small step down would as often be a mistake as save a thread or two.
        boolean needsProof = purpose == Purpose.PROBE || (rounds.areUneven() && step < 0 && step > SMALL_STEP_DOWN);
        boolean isOver = measured.nanos() >= LONGEST_NANOS
                && (measured.finished() >= ENOUGH_TASKS || measured.rounds() >= MOST_ROUNDS);
        if (needsProof && advantage > 0) {
            return isLarger()
                    ? ofLargerProbe(advantage, doubt, isOver)
                    : ofSmallerProbe(advantage, doubt, isOver, rounds);
        }
        if (Math.abs(advantage) + TOLERANCE * Math.abs(step) > doubt) {
            return outcome(advantage > 0);
        }
        // With tasks so long that few were seen, too many threads are the smaller mistake.
        double benefitOfDoubt =
                baseline.finished() < ENOUGH_TASKS / 2 && !needsProof ? Math.signum(step) * doubt / 2 : 0;
        return isOver ? outcome(advantage + benefitOfDoubt > 0) : Outcome.UNDECIDED;
    }

    /** Returns the gain that this step has to make, which is negative for a step down. */
    private double price() {
        return Math.min(LEAST_PRICE + PRICE_GROWTH * step * step, MOST_PRICE) * Math.min(step, LARGEST_STEP_PRICED);
    }

    /** Tells whether {@link #sawWorkers} has yet to hear enough. */
    boolean wantsToSeeWorkers() {
        return looks < LOOKS_AT_WORKERS;
    }

    void sawWorkers(boolean allBlocked) {
        looks++;
        looksAtBlockedWorkers += allBlocked ? 1 : 0;
    }

    /**
     * Where the count of finished tasks is noisy, their typical run time is the better guide, but only if they block. Of
     * too many tasks that compute, most run undisturbed and a few wait very long, which the typical run time overlooks.
     */
    private boolean workersMostlyBlock() {
        return looksAtBlockedWorkers > 0 && 2 * looksAtBlockedWorkers >= looks;
    }

    private static Outcome ofLargerProbe(double advantage, double doubt, boolean isOver) {
        return advantage > doubt || isOver ? outcome(advantage > doubt / 2) : Outcome.UNDECIDED;
    }

    /** A few threads too many cost next to nothing, and a few too few cost throughput. So this asks for more proof. */
    private Outcome ofSmallerProbe(double advantage, double doubt, boolean isOver, Rounds rounds) {
        // Under a CPU quota, rounds are too coarse to show a small loss.
        double loss = rounds.isThrottled() ? 0 : -measured.gainOver(baseline);
        if (loss <= 0 && advantage > doubt) {
            return Outcome.BETTER;
        }
        return isOver
                ? outcome(advantage > doubt && loss < Math.max(MOST_LOSS_OF_A_PROBE, doubt / 2))
                : Outcome.UNDECIDED;
    }

    private static Outcome outcome(boolean isBetter) {
        return isBetter ? Outcome.BETTER : Outcome.WORSE;
    }
}
