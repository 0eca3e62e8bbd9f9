package io.heddle.internal.selfsizing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The controller in a seeded simulation of machines that the build does not have. */
class SizeControllerTest {
    private static final int MAX = 200;
    private static final double TO_SETTLE = 3;
    private static final double TO_MEASURE = 3;

    /**
     * How one run did once it had had its time to settle.
     *
     * @param share its throughput, as a share of the best fixed size's
     * @param excess its threads, as a multiple of the fewest that do as well
     */
    private record Score(String name, double share, double excess, Simulation.Result result) {}

    private static Score score(String name, Simulation simulation, Load load, int max) {
        simulation.run(load, TO_SETTLE);
        Simulation.Result result = simulation.run(load, TO_MEASURE);
        return new Score(
                name,
                result.throughput() / load.bestThroughput(max),
                result.meanThreads() / load.fewestThreadsFor(result.throughput()),
                result);
    }

    /** Returns a sample in which tasks wait, and which does not look like the start of a burst. */
    private static Sample backlog(long nanos, long finished, int busy, boolean computing) {
        return new Sample(nanos, finished, 0, 0, RunTimes.NONE, busy, busy + 1, true, computing, false);
    }

    private static List<Score> everyChange(int cores, UnaryOperator<Simulation> machine) {
        List<Score> scores = new ArrayList<>();
        for (Load from : Load.all(cores)) {
            for (Load to : Load.all(cores)) {
                Simulation simulation = machine.apply(new Simulation(scores.size(), cores, MAX));
                simulation.run(from, TO_SETTLE);
                scores.add(score(from + " to " + to, simulation, to, MAX));
            }
        }
        return scores;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8, 64, 256})
    void fromAColdStartItFindsTheBestSizeAndHoldsIt(int cores) {
        for (Load load : Load.all(cores)) {
            int max = load.cpuShare() > 0 ? Math.max(MAX, 8 * cores) : MAX;

            Score score = score(load.name(), new Simulation(cores, cores, max), load, max);

            assertThat(score.share()).as("%s", score).isGreaterThan(0.95);
            assertThat(score.excess()).as("%s", score).isLessThan(2);
            assertThat(score.result().largestChoice())
                    .as("%s", score)
                    .isLessThanOrEqualTo(score.result().smallestChoice() * 3 / 2 + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8, 64, 256})
    void itFollowsEveryChangeOfLoad(int cores) {
        assertThat(everyChange(cores, UnaryOperator.identity()))
                .allMatch(score -> score.share() > 0.95 && score.excess() < 2);
    }

    /** Noise can mislead any one search, so the promise is for most runs. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 64})
    void withNoisePausesAndUnevenTasksItStillDoesNearlyAlways(int cores) {
        List<Score> scores =
                everyChange(cores, simulation -> simulation.noisy(0.03).lengthSpread(1));

        assertThat(scores).allMatch(score -> score.share() > 0.85);
        assertThat(scores.stream().mapToDouble(Score::share).average().orElseThrow())
                .isGreaterThan(0.97);
        assertThat(scores)
                .filteredOn(score -> score.share() < 0.95 || score.excess() > 2)
                .hasSizeLessThanOrEqualTo(scores.size() / 6);
    }

    @ParameterizedTest
    @CsvSource({"2, 2", "2, 64", "4, 4", "4, 64", "16, 16", "16, 64"})
    void underACpuQuotaItDoesNotGrowToTheMachinesCores(int quota, int processorsSeen) {
        Simulation simulation = new Simulation(quota, processorsSeen, MAX).quota(quota);
        simulation.run(Load.cpu(64), TO_SETTLE);

        assertThat(simulation.run(Load.cpu(64), 10).meanThreads()).isBetween(0.95 * quota, 2.5 * quota);
    }

    @ParameterizedTest
    @CsvSource({"0.005, 5", "0.005, 140", "0.05, 50", "0.5, 5", "0.5, 50"})
    void belowSaturationTasksAreNotHeldBack(double taskSeconds, int threadsNeeded) {
        Load load = Load.waiting().withTasksOf(taskSeconds);
        Simulation simulation = new Simulation(threadsNeeded, 2, MAX)
                .arrivals(threadsNeeded / taskSeconds)
                .lengthSpread(1);
        simulation.run(load, 1 + 20 * taskSeconds);

        assertThat(simulation.run(load, 10).meanWaitSeconds()).isLessThan(0.02 * taskSeconds);
    }

    @Test
    void itShrinksEvenIfThereAreFewerCallersThanThreads() {
        for (Load load : Load.all(2)) {
            Simulation simulation = new Simulation(1, 2, MAX).callers(100);
            simulation.run(Load.waiting(), TO_SETTLE);

            Score score = score(load.name(), simulation, load, 100);

            assertThat(score).matches(each -> each.share() > 0.95 && each.excess() < 2);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {2, 60})
    void longTasksGetThreadsIfTheyWaitAndFewIfTheyCompute(double taskSeconds) {
        Simulation simulation = new Simulation(1, 2, MAX);
        simulation.run(Load.waiting().withTasksOf(taskSeconds), 15 * taskSeconds);
        Simulation.Result waiting = simulation.run(Load.waiting().withTasksOf(taskSeconds), 20 * taskSeconds);
        Simulation.Result computing =
                new Simulation(1, 2, MAX).run(Load.cpu(2).withTasksOf(taskSeconds), 30 * taskSeconds);

        assertThat(waiting.meanThreads()).isGreaterThan(0.95 * MAX);
        assertThat(computing.meanThreads()).isBetween(1.9, 30.0);
    }

    @Test
    void aHundredBlockedTasksAreAllRunningWithinTwoSecondsWhateverCameBefore() {
        for (Load load : Load.all(2)) {
            Simulation simulation = new Simulation(1, 2, MAX);
            simulation.run(load, TO_SETTLE);
            SizeController controller = simulation.controller;

            int samples = 0;
            for (; controller.size() < 100; samples++) {
                controller.add(backlog(Sample.INTERVAL_NANOS, 0, controller.size(), false));
            }

            assertThat(samples * Sample.INTERVAL_NANOS).as(load.name()).isLessThan(1_000_000_000);
        }
    }

    @Test
    void tasksThatSpinForEachOtherGetTheirThreadsInTheEnd() {
        var controller = new SizeController(2, 1, MAX);

        for (int sample = 0; sample < 100_000; sample++) {
            controller.add(backlog(Sample.INTERVAL_NANOS, 0, controller.size(), true));
        }

        assertThat(controller.size()).isBetween(50, 80);
    }

    @Test
    void aLongPauseIsNoStall() {
        var controller = new SizeController(2, 1, MAX);

        controller.add(backlog(5_000_000_000L, 0, 2, false));

        assertThat(controller.size()).isEqualTo(2);
    }

    @Test
    void theSameSamplesGiveTheSameChoice() {
        Supplier<Simulation.Result> run =
                () -> new Simulation(7, 8, MAX).noisy(0.05).run(Load.degrading(), 5);

        assertThat(run.get()).isEqualTo(run.get());
    }

    @Test
    void whateverTheSamplesTheSizeStaysWithinItsBounds() {
        var random = new SplittableRandom(1);
        var controller = new SizeController(8, 1, MAX);
        int min = 1;
        int max = MAX;
        for (int step = 0; step < 300_000; step++) {
            if (random.nextInt(2_000) == 0) {
                min = random.nextInt(1, 20);
                max = random.nextInt(4) == 0 ? Integer.MAX_VALUE : min + random.nextInt(50);
                controller.setBounds(min, max);
            }
            long finished = random.nextLong(1L << random.nextInt(20));
            boolean waiting = step / 300 % 3 != 0 || random.nextInt(10) == 0;
            controller.add(new Sample(
                    random.nextLong(1, 30_000_000),
                    finished,
                    random.nextLong(finished + 2),
                    random.nextInt(50) == 0 ? 3 : 0,
                    new RunTimes((double) finished, finished * random.nextDouble(30)),
                    random.nextInt(100),
                    random.nextInt(1_000),
                    waiting,
                    random.nextBoolean(),
                    random.nextBoolean()));

            assertThat(controller.size()).isBetween(min, max);
            assertThat(controller.choice().reason()).endsWith(".");
        }
    }

    /** Nothing finishes below 100 threads, and above that a hundred tasks do every 40 ms. */
    @Test
    void tasksThatKeepNeedingEachOtherAreSeldomHeldUp() {
        var controller = new SizeController(2, 1, 100);
        int stalled = 0;
        int progress = 0;
        for (int sample = 0; sample < 3_000; sample++) {
            boolean isEnough = controller.size() == 100;
            stalled += isEnough ? 0 : 1;
            progress += isEnough ? 1 : 0;
            controller.add(
                    backlog(Sample.INTERVAL_NANOS, isEnough && progress % 4 == 0 ? 100 : 0, controller.size(), false));
        }

        assertThat(stalled).isLessThan(150);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8})
    void itDoesNotStayAtOneThreadIfTheNextFewAddNothingButMoreDo(int sharingAProcessor) {
        Load stacked = new Load(
                "a few threads share a processor",
                0.001,
                1,
                false,
                threads -> Math.min(threads, threads <= sharingAProcessor ? 1 : 2));
        Simulation simulation = new Simulation(1, 2, MAX);
        simulation.run(Load.oneLock(), TO_SETTLE);

        assertThat(score(stacked.name(), simulation, stacked, MAX).share()).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({"0.005, 150, 0.2", "0.03, 50, 0.2", "0.05, 190, 0.2", "0.05, 100, 1", "2, 100, 1"})
    void aBurstOfTasksThatBlockGetsItsThreadsAtOnce(double taskSeconds, int tasks, double lengthSpread) {
        Load load = Load.waiting().withTasksOf(taskSeconds);
        Simulation simulation =
                new Simulation(tasks, 2, MAX).arrivals(1 / taskSeconds).lengthSpread(lengthSpread);
        for (int burst = 0; burst < 5; burst++) {
            simulation.run(load, 1 + 3 * taskSeconds);

            simulation.burst(tasks).run(load, 0.025);

            assertThat(simulation.queued()).as("queued in burst %d", burst).isZero();
        }
    }

    @Test
    void aBurstOfTasksThatComputeGetsNoMoreThreadsAndIsNotExpectedTo() {
        Simulation simulation = new Simulation(1, 2, MAX).burst(100);

        assertThat(simulation.run(Load.cpu(2).withTasksOf(0.005), 1).largestChoice())
                .isLessThanOrEqualTo(4);
        assertThat(simulation.controller.nanosUntilBurstsAreWelcome()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void threadsThatOnlyQueueForAConnectionAreSoonTakenBack() {
        for (int callers : List.of(50, 400)) {
            Simulation simulation = new Simulation(1, 2, MAX).callers(callers);
            assertThat(simulation.run(Load.database(), 0.1).largestChoice()).isGreaterThanOrEqualTo(callers / 2);

            assertThat(simulation.controller.size()).isLessThan(20);
            simulation.run(Load.database(), TO_SETTLE);
            simulation.arrivals(10).run(Load.database(), 1);
            assertThat(simulation.burst(400).run(Load.database(), 0.1).largestChoice())
                    .isLessThan(20);
        }
    }

    @Test
    void withRareLongTasksItNearlyAlwaysFindsTheNumberOfConnections() {
        List<Score> scores = IntStream.range(0, 40)
                .mapToObj(seed ->
                        score("seed " + seed, new Simulation(seed, 2, MAX).rareLongTasks(), Load.database(), MAX))
                .toList();

        assertThat(scores.stream().mapToDouble(Score::share).average().orElseThrow())
                .isGreaterThan(0.95);
        assertThat(scores).allMatch(score -> score.share() > 0.85);
        assertThat(scores).filteredOn(score -> score.excess() > 2).hasSizeLessThanOrEqualTo(scores.size() / 20);
    }

    /** No task waits for a thread and the load never changes, so only the missed deadlines show that anything is wrong. */
    @Test
    void ifTasksMissTheirDeadlinesWaitingForAConnectionItShrinks() {
        Load load = Load.database().withTasksOf(0.01);
        Simulation simulation = new Simulation(1, MAX, MAX).callers(150).deadline(0.1);

        Score score = score(load.name(), simulation, load, MAX);

        assertThat(score).matches(each -> each.share() > 0.95 && each.excess() < 2);
    }

    @Test
    void tasksThatAreSimplyTooLongForTheirDeadlineAreSeldomHeldUp() {
        Load load = Load.waiting().withTasksOf(0.02);
        Simulation simulation =
                new Simulation(1, MAX, MAX).callers(100).lengthSpread(1).deadline(0.035);

        Simulation.Result result = simulation.run(load, 60);

        assertThat(result.meanThreads()).isGreaterThan(98);
    }

    @Test
    void afterABurstGainedNothingTheNextGetsNoThreadsUntilSomeTimeHasPassedIdleOrNot() {
        Simulation simulation = new Simulation(1, 2, MAX).burst(150);
        simulation.run(Load.database(), 0.3);
        SizeController controller = simulation.controller;
        assertThat(controller.nanosUntilBurstsAreWelcome()).isBetween(1L, 2_000_000_000L);

        controller.timePassed(2_000_000_000L);

        assertThat(controller.nanosUntilBurstsAreWelcome()).isZero();
        simulation.burst(150).run(Load.waiting().withTasksOf(0.03), 0.025);
        assertThat(simulation.queued()).isZero();
    }

    @Test
    void afterABurstGainedNothingAStallIsStillEndedQuickly() {
        Simulation simulation = new Simulation(1, 2, MAX).burst(150);
        simulation.run(Load.database(), 0.3);
        SizeController controller = simulation.controller;
        assertThat(controller.size()).isLessThan(25);

        for (int sample = 0; sample < 10; sample++) {
            controller.add(backlog(Sample.INTERVAL_NANOS, 0, controller.size(), false));
        }

        assertThat(controller.size()).isGreaterThanOrEqualTo(100);
    }

    /** Chance runs of long tasks look like a change of load, after which fewer threads are tried. */
    @Test
    void belowSaturationRareLongTasksDoNotMakeItTooSmall() {
        for (int seed = 0; seed < 20; seed++) {
            Simulation simulation = new Simulation(seed, 2, MAX).rareLongTasks().arrivals(1_400);
            simulation.run(Load.database(), TO_SETTLE);

            assertThat(simulation.run(Load.database(), 30).smallestChoice())
                    .as("seed %d", seed)
                    .isGreaterThan(7);
        }
    }
}
