package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The two formulas for a number of threads. */
class PoolSizesTest {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Test
    void workThatOnlyComputesGetsOneThreadMoreThanProcessors() {
        assertThat(PoolSizes.forCpuBoundWork()).isEqualTo(PROCESSORS + 1);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 10, 1", "1, 90, 10, 10", "0.5, 90, 10, 5", "0.8, 30, 20, 2"})
    void workThatBlocksGetsThreadsInProportionToItsWaiting(double utilisation, int wait, int compute, int each) {
        assertThat(PoolSizes.forBlockingWork(utilisation, Duration.ofNanos(wait), Duration.ofNanos(compute)))
                .isEqualTo(PROCESSORS * each);
    }

    @ParameterizedTest
    @CsvSource({"2.4, 2", "2.6, 3", "0.01, 1"})
    void theSizeIsRoundedAndAtLeastOne(double exact, int rounded) {
        assertThat(PoolSizes.forBlockingWork(exact / PROCESSORS / 10, SECOND.multipliedBy(9), SECOND))
                .isEqualTo(rounded);
    }

    @Test
    void anEnormousRatioDoesNotOverflow() {
        assertThat(PoolSizes.forBlockingWork(1, ChronoUnit.FOREVER.getDuration(), Duration.ofNanos(1)))
                .isEqualTo(Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -0.5, 1.01, 80, Double.NaN, Double.POSITIVE_INFINITY})
    void aBadUtilisationIsNamed(double utilisation) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PoolSizes.forBlockingWork(utilisation, SECOND, SECOND))
                .withMessageContainingAll("utilisation", String.valueOf(utilisation));
    }

    @Test
    void aBadDurationIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PoolSizes.forBlockingWork(1, SECOND.negated(), SECOND))
                .withMessageStartingWith("wait");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PoolSizes.forBlockingWork(1, SECOND, Duration.ZERO))
                .withMessageStartingWith("compute");
        assertThatNullPointerException()
                .isThrownBy(() -> PoolSizes.forBlockingWork(1, null, SECOND))
                .withMessageStartingWith("wait");
        assertThatNullPointerException()
                .isThrownBy(() -> PoolSizes.forBlockingWork(1, SECOND, null))
                .withMessageStartingWith("compute");
    }
}
