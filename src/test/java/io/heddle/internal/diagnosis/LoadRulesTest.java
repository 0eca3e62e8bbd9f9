package io.heddle.internal.diagnosis;

import static io.heddle.Finding.Kind.CPU_SATURATED;
import static io.heddle.Finding.Kind.LOCK_CONTENTION;
import static io.heddle.Finding.Kind.QUEUE_GROWING;
import static io.heddle.Finding.Kind.TOO_FEW_THREADS;
import static io.heddle.Finding.Kind.TOO_MANY_THREADS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Finding;
import io.heddle.Internals;
import io.heddle.PoolStats;
import io.heddle.internal.measure.PoolFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules whose input a test cannot arrange on a shared machine, given measurements that are made up. */
class LoadRulesTest {
    private static final int PROCESSORS = 64;
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final long SECOND = SECONDS.toNanos(1);

    private final Object source = new Object();

    // What the next second is like. By default tasks arrive as fast as they complete, and only block.
    private int threads = 10;
    private int queuedBefore = 1_000;
    private int queued = 1_000;
    private int baseline = UNBOUNDED;
    private int capacity = UNBOUNDED;
    private long completed = 100;
    private double computing;
    private double processorsUsed;
    private boolean holdsBack;
    private Optional<SharedWaits.Bottleneck> bottleneck = Optional.empty();

    private PoolStats stats(long seconds, int queueSize) {
        var levels = new PoolFigures.Levels(threads, threads, threads, threads, threads, queueSize, capacity, -1, null);
        var counts = new PoolFigures.Counts(seconds * SECOND, seconds * completed, 0, 0, 0, 0);
        return Internals.statsOf(
                new PoolFigures(source, "made up", levels, counts, new long[0], new long[0], false, List.of()));
    }

    private List<Finding> findings() {
        var load = new Load(
                new Load.Setting(false, threads, PROCESSORS),
                stats(0, queuedBefore),
                stats(1, queued),
                new Load.Demand(true, false, holdsBack),
                new Load.Work(
                        threads,
                        computing,
                        OptionalDouble.of(processorsUsed),
                        OptionalDouble.of((double) SECOND * threads / completed),
                        bottleneck),
                Math.min(baseline, queued));
        List<Finding> findings = new ArrayList<>(LoadRules.limits(load));
        if (findings.isEmpty()) {
            LoadRules.shortage(load).ifPresent(findings::add);
        }
        LoadRules.growth(load).ifPresent(findings::add);
        return findings;
    }

    private List<Finding.Kind> kinds() {
        return findings().stream().map(Finding::kind).toList();
    }

    private void computeOn(int threadCount) {
        threads = threadCount;
        computing = threadCount;
        processorsUsed = Math.min(threadCount, PROCESSORS);
        queued = 100 * threadCount;
        queuedBefore = queued;
        completed = 100L * threadCount;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.1, 2})
    void threadsThatBlockGetOneStepOfAdviceWhateverTheRatio(double used) {
        computing = used;
        processorsUsed = used;

        assertThat(findings())
                .singleElement()
                .returns(TOO_FEW_THREADS, Finding::kind)
                .extracting(Finding::advice)
                .asString()
                .startsWith("Use 20 threads")
                .contains("is not known");
    }

    @Test
    void threadsThatComputeAreAdvisedUpToTheProcessors() {
        computeOn(40);

        assertThat(findings())
                .singleElement()
                .extracting(Finding::advice)
                .asString()
                .startsWith("Use 64 threads");
    }

    @Test
    void blockedThreadsThatAlreadyFillTheProcessorsAreEnough() {
        computeOn(10 * PROCESSORS);
        computing = PROCESSORS;

        assertThat(kinds()).containsExactly(CPU_SATURATED);
    }

    @Test
    void threadsThatOtherProcessesStarveAreNeitherTooFewNorTooMany() {
        computeOn(10);
        processorsUsed = 2;

        assertThat(findings())
                .singleElement()
                .returns(CPU_SATURATED, Finding::kind)
                .extracting(Finding::evidence)
                .asString()
                .contains("Other work");
    }

    @Test
    void theNumberOfComputingThreadsComesFirstOnlyIfItIsFarTooHigh() {
        computeOn(2 * PROCESSORS);
        assertThat(kinds()).containsExactly(CPU_SATURATED);
        computeOn(4 * PROCESSORS);
        assertThat(kinds()).containsExactly(CPU_SATURATED, TOO_MANY_THREADS);
        computeOn(10 * PROCESSORS);
        assertThat(kinds()).containsExactly(TOO_MANY_THREADS, CPU_SATURATED);
        assertThat(findings().get(0).advice()).isEqualTo("Use " + (PROCESSORS + 1) + " threads.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void tasksBehindALockOrAResourceGetNoNumber(boolean isLock) {
        bottleneck = Optional.of(new SharedWaits.Bottleneck(isLock, 0.9, "it."));

        assertThat(findings())
                .singleElement()
                .returns(LOCK_CONTENTION, Finding::kind)
                .extracting(Finding::advice)
                .asString()
                .doesNotContainPattern("\\d");
    }

    @Test
    void aBatchThatIsHeldBackIsHealthyAndItsLockIsNot() {
        computeOn(PROCESSORS);
        holdsBack = true;
        assertThat(kinds()).isEmpty();

        bottleneck = Optional.of(new SharedWaits.Bottleneck(true, 0.9, "it."));
        assertThat(kinds()).containsExactly(LOCK_CONTENTION);
    }

    @Test
    void aBacklogThatDrainsIsABurstUnlessThatTakesLong() {
        queuedBefore = 500;
        queued = 400;
        assertThat(kinds()).isEmpty();

        queuedBefore = 5_100;
        queued = 5_000;
        baseline = 1_000;
        assertThat(kinds()).containsExactly(TOO_FEW_THREADS);
    }

    @Test
    void growthMattersOnlyBeyondChanceAndInALargeQueueWithoutBound() {
        queued = 1_020;
        assertThat(kinds()).doesNotContain(QUEUE_GROWING);
        queued = 5_000;
        assertThat(kinds()).endsWith(QUEUE_GROWING);
        capacity = 10_000;
        assertThat(kinds()).doesNotContain(QUEUE_GROWING);
        capacity = UNBOUNDED;
        queuedBefore = 10;
        queued = 90;
        assertThat(kinds()).doesNotContain(QUEUE_GROWING);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 1})
    void aLongBatchOnOneThreadIsHealthyWhateverShareItGets(double used) {
        computeOn(1);
        processorsUsed = used;
        queued = 20_000;
        queuedBefore = queued + (int) completed;

        assertThat(kinds()).isEmpty();
    }
}
