package io.heddle.internal.selfsizing;

import io.heddle.internal.measure.SizeChoice;
import io.heddle.internal.selfsizing.Trial.Purpose;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest threads that give the most completed work. It reads no clock and starts no thread: the same samples
 * always give the same sizes. One thread at a time may use it.
 *
 * <ul>
 *   <li>While tasks wait, it {@linkplain Search searches} by trying other sizes, and then keeps the best. It searches
 *       again when the throughput changes, or when one of its occasional {@link Probes} does better.
 *   <li>While tasks wait and none finishes, it grows. See {@link Stalls}.
 *   <li>When many tasks that block arrive together, it grows first and asks afterwards. See {@link Bursts}.
 *   <li>While tasks seldom wait, it leaves room for twice the threads that are in use. See {@link LightLoad}.
 *   <li>When tasks miss their deadlines without having queued, it tries fewer threads. See {@link SlowTasks}.
 * </ul>
 */
final class SizeController {
    private static final double DOUBLING = 2;

    private static final int FEWEST_THREADS_WORTH_CUTTING = 4;
    /** Trying one thread in place of two would double the wait of every queued task, to save one thread at best. */
    private static final int FEWEST_THREADS_TO_PROBE_BELOW = 2;

    private static final double NOTABLE_CHANGE = 0.2;
    private static final double LIGHT_SHARE_MEMORY_ROUNDS = 8;
    private static final double MOSTLY_LIGHT = 0.6;
    private static final int RECENT_ROUNDS = 4;
    private static final long RECENT_NANOS = 100_000_000;

    private final Rounds rounds = new Rounds();
    private final Stalls stalls = new Stalls();
    private final Bursts bursts = new Bursts();
    private final SlowTasks slowTasks = new SlowTasks();
    private final Probes probes = new Probes();
    private final LightLoad lightLoad = new LightLoad();

    /** In force after a trial of fewer threads stalled. Tasks that need each other would be held up by every such trial. */
    private final BackOff afterStall = new BackOff();

    /** In force after the pool has had to take back threads that it added without a trial. It then adds none that way. */
    private final BackOff afterExcess = new BackOff();

    private int sizeAfterStall;
    private int min;
    private int max;
    private int chosen;
    private String reason = Reasons.AT_FIRST;

    /** What the chosen size does while tasks wait. */
    private Measurement baseline = Measurement.NONE;

    /** The latest rounds at the chosen size, which are compared with the baseline before they replace it. */
    private Measurement recent = Measurement.NONE;

    /** The share of the latest rounds in which tasks did not wait all the time. */
    private double lightShare;

    private boolean differedBefore;

    /** How many trials in a row have been worse, which suggests that the baseline was lucky or is out of date. */
    private int losingStreak;

    private @Nullable Search search;
    private @Nullable Trial trial;

    /** Whether more threads were tried and did not help, so that there is no point in leaving room for them. */
    private boolean moreDoNotHelp;

    /** Whether tasks have waited all the time since the last probe. */
    private boolean stayedSaturated;

    SizeController(int processors, int min, int max) {
        chosen = processors;
        setBounds(min, max);
    }

    /** Returns the size that the pool should have now, which during a trial is not the chosen one. */
    int size() {
        return trial == null ? chosen : trial.size;
    }

    SizeChoice choice() {
        return new SizeChoice(chosen, reason);
    }

    void setBounds(int newMin, int newMax) {
        if (newMin != min || newMax != max) {
            min = newMin;
            max = newMax;
            searchFrom(chosen);
        }
    }

    /** Takes in the next sample, after which the size may be another. */
    void add(Sample sample) {
        timePassed(sample.nanos());
        if (trial != null && sample.waiting() && wantsToSeeWorkers()) {
            trial.sawWorkers(sample.allBlocked());
        }
        if (trial != null && !trial.isLarger() && lightLoad.cutWentTooFar(sample)) {
            lightLoad.changeWas(false);
            searchFrom(chosen);
        }
        if (!followsBurst(sample) && !endsStall(sample) && !relievesSlowTasks(sample)) {
            Measurement round = rounds.add(sample);
            if (round != null) {
                afterRound(round, sample.busy());
            }
        }
    }

    /** Takes in a time of which there is no sample, as when the pool was idle. */
    void timePassed(long nanos) {
        afterStall.timePassed(nanos);
        afterExcess.timePassed(nanos);
        slowTasks.timePassed(nanos);
    }

    /** Tells whether the next sample should say if all the workers are blocked. */
    boolean wantsToSeeWorkers() {
        return (bursts.isWatching() && !afterExcess.isInForce())
                || (trial != null && trial.wantsToSeeWorkers() && rounds.areUneven());
    }

    /** Returns how soon the size would probably rise to fit a burst, which is {@code Long.MAX_VALUE} for not at all. */
    long nanosUntilBurstsAreWelcome() {
        return bursts.areWelcome() ? afterExcess.leftNanos() : Long.MAX_VALUE;
    }

    private boolean followsBurst(Sample sample) {
        long wanted = bursts.sizeAfter(sample, size(), !afterExcess.isInForce());
        if (wanted == 0 || withinBounds(wanted) == size()) {
            return false;
        }
        if (wanted > size()) {
            reason = Reasons.BURST;
        } else {
            reason = Reasons.BURST_DID_NOT_GAIN;
            stalls.expectLongGap();
            if (bursts.reviewSawEnough()) {
                afterExcess.begin();
            }
        }
        searchFrom(Math.max(wanted, leastToTry()));
        rounds.restart(sample.busy());
        return true;
    }

    private boolean endsStall(Sample sample) {
        long needed = stalls.sizeToEndStall(sample, size());
        if (needed > 0 && size() < max) {
            reason = Reasons.STALLED;
            stalls.grew();
            if (size() < chosen) {
                sizeAfterStall = chosen;
                afterStall.begin();
            }
            bursts.threadsMayHelp(true);
            searchFrom(Math.max(needed, chosen));
            return true;
        }
        return false;
    }

    private boolean relievesSlowTasks(Sample sample) {
        Measurement slow = isRelieving() ? null : slowTasks.excessAfter(sample);
        if (slow == null) {
            return false;
        }
        int inUse = (int) Math.min(Math.round(slow.meanBusy()), chosen);
        if (!isWorthCutting(inUse)) {
            return false;
        }
        tryRelief(slow, inUse);
        rounds.restart(sample.busy());
        return true;
    }

    private void tryRelief(Measurement from, int inUse) {
        baseline = from;
        lightLoad.cutEnded();
        tryNext(new Search(inUse, 1 / DOUBLING, leastToTry(), inUse), Purpose.RELIEF);
    }

    /** The pool halves for as long as that makes its tasks quicker, and then searches from there. */
    private void afterRelief(Trial relief, boolean isBetter) {
        slowTasks.fewerThreadsHelped(isBetter);
        searchFrom(isBetter ? relief.size : chosen);
        if (isBetter) {
            reason = Reasons.RELIEF;
            afterExcess.begin();
            if (isWorthCutting(chosen)) {
                tryRelief(relief.measured(), chosen);
            }
        }
    }

    private boolean isWorthCutting(int threads) {
        return threads >= FEWEST_THREADS_WORTH_CUTTING && threads > leastToTry();
    }

    private void afterRound(Measurement round, int busy) {
        lightShare += ((round.isSaturated() ? 0 : 1) - lightShare) / LIGHT_SHARE_MEMORY_ROUNDS;
        if (!round.isSaturated() && lightShare < MOSTLY_LIGHT && !isRelieving()) {
            // A lull between two bursts says nothing about the size that the bursts need.
            return;
        }
        int before = size();
        if (trial != null) {
            continueTrial(trial, round);
        } else if (!round.isSaturated()) {
            afterLightRound(round);
        } else if (search != null) {
            afterSearchingRound(search, round);
        } else {
            afterSteadyRound(round);
        }
        if (size() != before) {
            rounds.restart(Math.max(busy, size()));
        }
    }

    private boolean isRelieving() {
        return trial != null && trial.purpose == Purpose.RELIEF;
    }

    private void searchFrom(long size) {
        chosen = withinBounds(size);
        trial = null;
        baseline = Measurement.NONE;
        recent = Measurement.NONE;
        differedBefore = false;
        losingStreak = 0;
        moreDoNotHelp = false;
        lightLoad.cutEnded();
        search = new Search(chosen, DOUBLING, leastToTry(), max);
        rounds.restart(0);
    }

    private int leastToTry() {
        return afterStall.isInForce() ? withinBounds(sizeAfterStall) : min;
    }

    private int withinBounds(long size) {
        return (int) Math.max(Math.min(size, max), min);
    }

    private void tryNext(Search running, Purpose purpose) {
        recent = Measurement.NONE;
        int next = running.next();
        if (next != running.best()) {
            trial = new Trial(next, running.best(), baseline, purpose);
            if (!trial.isLarger()) {
                bursts.smallerTrialBegan();
            }
        } else {
            probes.restart();
            lightLoad.cutEnded();
            lightLoad.sizeWasJudged(baseline);
        }
        // Any other trial becomes a search only if it succeeds.
        search = trial != null && purpose == Purpose.SEARCH ? running : null;
    }

    private void continueTrial(Trial current, Measurement round) {
        Trial.Outcome outcome = current.add(round, rounds);
        if (outcome == Trial.Outcome.UNDECIDED) {
            return;
        }
        boolean isBetter = outcome == Trial.Outcome.BETTER;
        trial = null;
        if (current.purpose == Purpose.RELIEF) {
            afterRelief(current, isBetter);
            return;
        }
        Search running = search;
        if (running == null && isBetter) {
            running = new Search(chosen, current.ratio(), leastToTry(), max);
        }
        if (!current.baseline.isSaturated()) {
            lightLoad.changeWas(isBetter);
        }
        if (current.isLarger()) {
            moreDoNotHelp = !isBetter;
        }
        if (current.isLarger() || isBetter) {
            bursts.threadsMayHelp(current.isLarger() && isBetter);
        }
        if (running == null) {
            probes.failed(current, rounds.areUneven());
            return;
        }
        reason = Reasons.of(current, running.best(), isBetter);
        running.record(current.size, isBetter, current.scaling());
        if (isBetter) {
            chosen = current.size;
            baseline = current.measured();
        }
        losingStreak = isBetter ? 0 : losingStreak + 1;
        if (losingStreak == 2 && baseline.isSaturated()) {
            losingStreak = 0;
        } else if (current.measured().isSaturated() || !isBetter) {
            tryNext(running, Purpose.SEARCH);
        } else {
            lightLoad.sizeWasJudged(baseline);
            baseline = Measurement.NONE;
            search = new Search(chosen, DOUBLING, leastToTry(), max);
        }
    }

    private void afterSteadyRound(Measurement round) {
        recent = recent.plus(round);
        if (recent.rounds() >= RECENT_ROUNDS || (recent.isEnough() && recent.nanos() >= RECENT_NANOS)) {
            boolean differs = differsFromBaseline(recent);
            if (differs && differedBefore) {
                searchFrom(chosen);
                return;
            }
            // One difference may be a fluke, so it is neither acted on nor allowed to spoil the baseline.
            differedBefore = differs;
            baseline = differs ? baseline : baseline.halved().plus(recent);
            recent = Measurement.NONE;
        }
        double step = differedBefore ? 1 : probes.stepAfter(round, chosen, rounds.areUneven());
        if (step != 1) {
            boolean isPossible = step > 1
                    ? chosen < max
                    : chosen > Math.max(leastToTry(), FEWEST_THREADS_TO_PROBE_BELOW) && stayedSaturated;
            stayedSaturated = true;
            if (isPossible) {
                tryNext(new Search(chosen, step, leastToTry(), max), Purpose.PROBE);
            }
        }
    }

    private boolean differsFromBaseline(Measurement latest) {
        return Math.abs(latest.gainOver(baseline)) > Math.max(NOTABLE_CHANGE, 2 * rounds.errorOfGain(latest, baseline));
    }

    /** A search compares with the chosen size, and measures that anew when it begins and when it keeps winning. */
    private void afterSearchingRound(Search running, Measurement round) {
        recent = recent.plus(round);
        if (!recent.isEnough()) {
            return;
        }
        Measurement latest = recent;
        if (baseline.rounds() > 0 && differsFromBaseline(latest)) {
            searchFrom(chosen);
            return;
        }
        baseline = baseline.halved().plus(latest);
        recent = Measurement.NONE;
        tryNext(running, Purpose.SEARCH);
    }

    private void afterLightRound(Measurement round) {
        stayedSaturated = false;
        Measurement changed = lightLoad.changeAfter(round);
        if (changed != null) {
            bursts.threadsMayHelp(true);
            searchFrom(chosen);
            int inUse = withinBounds(Math.round(changed.meanBusy()));
            if (inUse >= FEWEST_THREADS_WORTH_CUTTING) {
                // No task waits for a thread, but they may all be waiting for a lock or a processor now.
                baseline = changed;
                lightLoad.cutBegan(inUse);
                tryNext(new Search(inUse, 1 / DOUBLING, leastToTry(), inUse), Purpose.SEARCH);
            }
        } else if (round.waitingNanos() > 0 && !moreDoNotHelp && !afterExcess.isInForce()) {
            int roomy = withinBounds(Math.round(2 * round.meanBusy()));
            if (roomy > chosen) {
                reason = Reasons.ROOM;
                searchFrom(roomy);
            }
        }
    }
}
