package io.heddle;

import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.heddle.internal.measure.Histogram;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Durations go into a histogram and come out as a distribution. */
class DistributionTest {
    private final Histogram histogram = new Histogram();

    private Distribution distribution() {
        return Distribution.of(histogram.snapshot()).orElseThrow();
    }

    private static long keptAs(long nanos) {
        var single = new Histogram();
        single.record(nanos, 1);
        return Distribution.of(single.snapshot()).orElseThrow().percentile(50).toNanos();
    }

    @Test
    void anEmptyHistogramHasNoDistribution() {
        assertThat(Distribution.of(histogram.snapshot())).isEmpty();
    }

    @Test
    void aDurationOfAnySizeIsKeptToAboutThreePercent() {
        for (int bit = 1; bit < Long.SIZE - 1; bit++) {
            long power = 1L << bit;
            for (long nanos : new long[] {power, power + 1, power + power / 3, power + (power - 1)}) {
                assertThat((double) keptAs(nanos)).isCloseTo((double) nanos, withinPercentage(3.2));
            }
        }
    }

    @Test
    void aNegativeDurationCountsAsZero() {
        assertThat(LongStream.of(0, -1, Long.MIN_VALUE).map(DistributionTest::keptAs))
                .containsOnly(0L);
    }

    @Test
    void percentilesOfAWideSpreadMatchTheSortedDurations() {
        long[] durations = new SplittableRandom(1)
                .doubles(10_000, 2, 11)
                .mapToLong(exponent -> (long) Math.pow(10, exponent))
                .sorted()
                .toArray();
        Arrays.stream(durations).forEach(nanos -> histogram.record(nanos, 1));

        for (int percentile = 0; percentile <= 100; percentile++) {
            long exact = durations[Math.max(100 * percentile - 1, 0)];
            assertThat(distribution().percentile(percentile).toNanos()).isCloseTo(exact, withinPercentage(3.2));
        }
    }

    @Test
    void aFractionalPercentileIsNotRoundedUpToTheNextTask() {
        for (int basisPoints = 9_900; basisPoints < 10_000; basisPoints++) {
            var split = new Histogram();
            split.record(1, basisPoints);
            split.record(9, 10_000 - basisPoints);
            Distribution distribution = Distribution.of(split.snapshot()).orElseThrow();

            assertThat(distribution.percentile(basisPoints / 100.0))
                    .as("p%s", basisPoints / 100.0)
                    .isEqualTo(ofNanos(1));
            assertThat(distribution.percentile((basisPoints + 1) / 100.0)).isEqualTo(ofNanos(9));
        }
    }

    @Test
    void aSampleCountsByItsWeight() {
        histogram.record(10, 3);
        histogram.record(30, 1);

        assertThat(distribution())
                .returns(4L, Distribution::count)
                .returns(ofNanos(60), Distribution::total)
                .returns(ofNanos(15), Distribution::mean)
                .hasToString("p50 10 ns, p90 30 ns, p99 30 ns, max 30 ns");
    }

    @Test
    void aTotalMayExceedWhatNanosecondsCanHold() {
        histogram.record(Long.MAX_VALUE, 256);

        assertThat(distribution().mean()).isEqualTo(distribution().percentile(100));
    }

    @Test
    void aDistributionDoesNotChangeAndSubtractsFromALaterOne() {
        histogram.record(10, 5);
        long[] before = histogram.snapshot();
        Distribution earlier = Distribution.of(before).orElseThrow();
        histogram.record(20, 2);

        assertThat(earlier.percentile(100)).isEqualTo(ofNanos(10));
        assertThat(Distribution.of(Histogram.difference(histogram.snapshot(), before))
                        .orElseThrow())
                .returns(2L, Distribution::count)
                .returns(ofNanos(20), Distribution::mean);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 100.1, Double.NaN, Double.POSITIVE_INFINITY})
    void aPercentileOutOfRangeIsRefused(double percentile) {
        histogram.record(1, 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> distribution().percentile(percentile))
                .withMessageContaining("from 0 to 100");
    }
}
