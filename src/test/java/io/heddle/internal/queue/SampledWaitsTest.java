package io.heddle.internal.queue;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.heddle.Distribution;
import io.heddle.Internals;
import io.heddle.internal.measure.Histogram;
import io.heddle.testing.ManualClock;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The waits that a queue records, against the true ones, on a clock that the test moves. */
class SampledWaitsTest {
    private final ManualClock clock = new ManualClock(Long.MAX_VALUE - 1_000_000);
    private final SegmentQueue<Long> queue = new SegmentQueue<>(Integer.MAX_VALUE, 256, clock);
    private final Histogram histogram = new Histogram();
    private final LongStream.Builder trueWaits = LongStream.builder();

    @BeforeEach
    void startRecording() {
        queue.arrivalTimes().recordIn(histogram);
    }

    private void arrive() {
        queue.add(clock.nanoTime());
    }

    private void depart() {
        trueWaits.add(clock.nanoTime() - queue.pollUncontended(Bookmark.padded()));
    }

    private Distribution recorded() {
        return Internals.distributionOf(histogram).orElseThrow();
    }

    private void assertPercentiles(int... percentiles) {
        long[] sorted = trueWaits.build().sorted().toArray();
        for (int percentile : percentiles) {
            long exact = sorted[(int) ((long) sorted.length * percentile / 100) - 1];
            assertThat(recorded().percentile(percentile).toNanos())
                    .as("p%d", percentile)
                    .isCloseTo(exact, withinPercentage(10));
        }
    }

    private void passOneAtATime(int count, IntToLongFunction waitNanos) {
        for (int i = 0; i < count; i++) {
            arrive();
            clock.advanceNanos(waitNanos.applyAsLong(i));
            depart();
        }
    }

    @Test
    void everyWaitOfAnOrdinaryLoadIsRecorded() {
        var random = new SplittableRandom(1);

        passOneAtATime(5_000, i -> random.nextLong(100_000, 50_000_000));

        assertThat(recorded().count()).isEqualTo(5_000);
        assertPercentiles(1, 50, 90, 99, 100);
    }

    @ParameterizedTest
    @ValueSource(longs = {400, 1_000, 2_500, 9_000, 35_000, 70_000})
    void aFloodHasTheRightPercentiles(long meanNanos) {
        var random = new SplittableRandom(2);

        passOneAtATime(100_000, i -> random.nextLong(meanNanos / 2, meanNanos * 3 / 2));

        assertPercentiles(10, 50, 90, 99);
    }

    @Test
    void theSampleOfAFloodStandsForAllOfItsElements() {
        for (long gapNanos : new long[] {100, 1_000, 2_500, 9_000, 35_000, 70_000}) {
            long before =
                    Internals.distributionOf(histogram).map(Distribution::count).orElse(0L);

            passOneAtATime(100_000, i -> gapNanos);

            assertThat(recorded().count() - before)
                    .as("one every %d ns", gapNanos)
                    .isCloseTo(100_000, withinPercentage(10));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 5, 8})
    void theSampleDoesNotFallInStepWithAPattern(int period) {
        passOneAtATime(100_000, i -> i % period == 0 ? 3_000 : 500);

        int shortShare = 100 - 100 / period;
        assertPercentiles(shortShare - 5, shortShare + 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 256, 1_000})
    void batchesHaveTheRightPercentiles(int size) {
        for (int batch = 0; batch < 300_000 / size; batch++) {
            for (int i = 0; i < size; i++) {
                arrive();
            }
            for (int i = 0; i < size; i++) {
                clock.advanceNanos(1_000);
                depart();
            }
        }

        assertPercentiles(50, 90, 99);
    }

    @Test
    void aFloodOutweighsTheTrickleBeforeIt() {
        passOneAtATime(5_000, i -> 1_000_000);
        passOneAtATime(195_000, i -> 1_000);

        assertPercentiles(50, 95, 99);
    }

    @Test
    void aLimitOnWaitingStampsEveryArrivalWithoutDistortingTheSample() {
        queue.arrivalTimes().stampEveryArrival();

        passOneAtATime(200_000, i -> 300);

        assertThat(recorded().count()).isCloseTo(200_000, withinPercentage(10));
        assertPercentiles(50, 99);
    }

    @Test
    void anElementThatArrivedBeforeRecordingBeganHasNoWait() {
        queue.arrivalTimes().recordIn(null);
        arrive();
        queue.arrivalTimes().recordIn(histogram);
        arrive();
        clock.advance(ofSeconds(1));

        depart();
        depart();

        assertThat(recorded().count()).isOne();
    }
}
