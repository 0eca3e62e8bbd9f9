package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.QUEUE_GROWING;
import static io.heddle.Finding.Kind.TOO_FEW_THREADS;
import static io.heddle.Finding.Kind.TOO_MANY_THREADS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Finding;
import io.heddle.Internals;
import io.heddle.PoolStats;
import io.heddle.internal.measure.PoolFigures;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules whose input a test cannot arrange on a shared machine, given measurements that are made up. */
class DiagnosisRulesTest {
    private static final int PROCESSORS = 64;
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final long SECOND = SECONDS.toNanos(1);

    private final Object source = new Object();
    private int previousBacklog = Snapshot.NO_BACKLOG;

    private PoolStats stats(long seconds, int threads, int queued, int capacity) {
        var levels = new PoolFigures.Levels(threads, threads, threads, threads, threads, queued, capacity, null);
        var counts = new PoolFigures.Counts(seconds * SECOND, seconds * 100, 0, 0, 0, 0);
        return Internals.statsOf(
                new PoolFigures(source, null, levels, counts, new long[0], new long[0], false, List.of()));
    }

    private List<Finding> diagnose(Snapshot.Activity activity) {
        var shape = new Snapshot.Shape(false, false, activity.last().coreThreads(), PROCESSORS);
        var snapshot = new Snapshot(shape, activity, previousBacklog, SECOND, List.of(), List.of(), Optional.empty());
        previousBacklog = activity.last().queueSize();
        return DiagnosisRules.apply(snapshot);
    }

    private List<Finding> afterABusySecond(int threads, int queued, double blockedShare, double processorsUsed) {
        var activity = new Snapshot.Activity(
                stats(0, threads, queued, queued),
                stats(1, threads, queued, queued),
                true,
                blockedShare,
                OptionalLong.of((long) (processorsUsed * SECOND)));
        return diagnose(activity);
    }

    private List<Finding> afterTheQueueWent(int from, int to, int capacity) {
        var activity = new Snapshot.Activity(
                stats(0, 1, from, capacity), stats(1, 1, to, capacity), true, 0, OptionalLong.empty());
        return diagnose(activity);
    }

    @Test
    void threadsThatWaitNineTenthsOfTheTimeShouldBeTenForEachProcessor() {
        assertThat(afterABusySecond(1, 100_000, 0.9, 0.1))
                .singleElement()
                .returns(TOO_FEW_THREADS, Finding::kind)
                .satisfies(
                        finding -> assertThat(finding.evidence()).contains("computed for 100 ms and waited for 900 ms"))
                .satisfies(finding -> assertThat(finding.advice()).startsWith("Use " + 10 * PROCESSORS + " threads"));
    }

    @Test
    void noMoreThreadsAreSuggestedThanThereAreTasks() {
        assertThat(afterABusySecond(2, 3, 1, 0.001))
                .singleElement()
                .extracting(Finding::advice)
                .asString()
                .startsWith("Use 5 threads");
    }

    @Test
    void blockedThreadsThatAlreadyFillTheProcessorsAreEnough() {
        assertThat(afterABusySecond(10 * PROCESSORS, 1_000, 0.9, PROCESSORS)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.025, 0.3})
    void threadsThatOtherProcessesStarveAreNeitherTooFewNorTooMany(double blockedShare) {
        assertThat(afterABusySecond(10 * PROCESSORS, 1_000, blockedShare, PROCESSORS / 10.0))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.025})
    void farMoreComputingThreadsThanProcessorsAreTooMany(double blockedShare) {
        assertThat(afterABusySecond(10 * PROCESSORS, 1_000, blockedShare, PROCESSORS))
                .singleElement()
                .returns(TOO_MANY_THREADS, Finding::kind)
                .returns("Use " + (PROCESSORS + 1) + " threads.", Finding::advice);
    }

    @Test
    void twoComputingThreadsForEachProcessorAreNotTooMany() {
        assertThat(afterABusySecond(2 * PROCESSORS, 1_000, 0, PROCESSORS)).isEmpty();
    }

    @Test
    void growthMattersOnlyInALargeQueueWithoutBound() {
        assertThat(afterTheQueueWent(10, 50, UNBOUNDED)).isEmpty();
        assertThat(afterTheQueueWent(1_000, 5_000, 10_000)).isEmpty();
        assertThat(afterTheQueueWent(1_000, 5_000, UNBOUNDED))
                .extracting(Finding::kind)
                .containsExactly(QUEUE_GROWING);
    }

    @Test
    void aLargerBatchThanLastTimeIsNotGrowthWhileItDrains() {
        assertThat(afterTheQueueWent(1_000, 900, UNBOUNDED)).isEmpty();
        assertThat(afterTheQueueWent(5_000, 4_900, UNBOUNDED)).isEmpty();
    }
}
