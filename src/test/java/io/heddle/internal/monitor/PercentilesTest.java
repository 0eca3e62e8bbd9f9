package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.heddle.Distribution;
import io.heddle.HeddleQueue;
import io.heddle.PoolStats;
import io.heddle.testing.Gate;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Percentiles against the test's own readings of the clock. With one worker and a backlog, each of the pool's readings
 * falls between two of the test's, so the bounds hold however the threads are scheduled.
 */
class PercentilesTest extends ObservationFixture {
    private static final int TASKS = 40;

    @OnEveryFlavour
    void waitsAndRunTimesAreWithinATenthOfWhatTheTasksMeasured(Flavour flavour) {
        var pool = create(flavour, 1);
        pool.setTiming(true);
        long[] beforeSubmission = new long[TASKS];
        long[] afterSubmission = new long[TASKS];
        long[] starts = new long[TASKS];
        long[] ends = new long[TASKS];
        var submitted = new CountDownLatch(1);
        for (int i = 0; i < TASKS; i++) {
            int own = i;
            Runnable work = i == 0 ? () -> await(submitted) : computing(ofNanos(50_000L * i));
            Runnable task = () -> {
                starts[own] = System.nanoTime();
                work.run();
                ends[own] = System.nanoTime();
            };
            beforeSubmission[i] = System.nanoTime();
            pool.execute(task);
            afterSubmission[i] = System.nanoTime();
        }
        submitted.countDown();
        PoolStats stats = finalStats(pool);
        long over = System.nanoTime();

        IntToLongFunction previousEnd = i -> i == 0 ? beforeSubmission[0] : ends[i - 1];
        IntToLongFunction nextStart = i -> i == TASKS - 1 ? over : starts[i + 1];
        assertBetween(
                stats.runTime().orElseThrow(),
                i -> ends[i] - starts[i],
                i -> nextStart.applyAsLong(i) - previousEnd.applyAsLong(i));
        assertBetween(
                stats.queueWait().orElseThrow(),
                i -> previousEnd.applyAsLong(i) - afterSubmission[i],
                i -> starts[i] - beforeSubmission[i]);
    }

    private static void assertBetween(Distribution distribution, IntToLongFunction least, IntToLongFunction most) {
        long[] lower = IntStream.range(0, TASKS).mapToLong(least).sorted().toArray();
        long[] upper = IntStream.range(0, TASKS).mapToLong(most).sorted().toArray();
        assertThat(distribution.count()).isEqualTo(TASKS);
        for (int percentile : new int[] {10, 50, 90, 100}) {
            int index = percentile * TASKS / 100 - 1;
            assertThat(distribution.percentile(percentile).toNanos())
                    .as("p%d", percentile)
                    .isBetween(lower[index] * 9 / 10, upper[index] * 11 / 10);
        }
    }

    @Test
    void theSampleOfAFloodStandsForAllOfItsTasks() {
        var pool = construct(1, 1, new HeddleQueue<>());
        pool.setTiming(true);
        Gate gate = occupy(pool);
        execute(pool, 499_999, NOTHING);
        gate.open();

        PoolStats stats = finalStats(pool);

        assertThat(stats.completed()).isEqualTo(500_000);
        assertThat(stats.runTime().orElseThrow().count()).isCloseTo(500_000, withinPercentage(10));
    }

    @Test
    void theSampleOfRunTimesDoesNotFallInStepWithAPattern() {
        var pool = construct(1, 1, new HeddleQueue<>());
        pool.setTiming(true);
        Gate gate = occupy(pool);
        Runnable longer = computing(ofNanos(40_000));
        for (int i = 0; i < 5_000; i++) {
            execute(pool, 3, NOTHING);
            pool.execute(longer);
        }
        gate.open();

        Distribution runs = finalStats(pool).runTime().orElseThrow();

        assertThat(runs.percentile(85)).isGreaterThan(ofNanos(36_000));
        assertThat(runs.percentile(65)).isLessThan(runs.percentile(85).dividedBy(2));
    }
}
