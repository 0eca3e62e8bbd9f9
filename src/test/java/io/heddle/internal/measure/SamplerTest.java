package io.heddle.internal.measure;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** How many events are timed at each rate. The second clock wraps around during the test. */
@ParameterizedClass(name = "clock starting at {0}")
@ValueSource(longs = {0, Long.MAX_VALUE - 50_000_000})
class SamplerTest {
    private final Sampler sampler;
    private long now;

    SamplerTest(long start) {
        now = start;
        sampler = new Sampler(start);
    }

    /** Returns how many of the events were sampled. */
    private int pass(int events, long gapNanos) {
        int samples = 0;
        for (int passed = 0; passed < events; samples++) {
            int stride = 1 << sampler.shift();
            passed += stride;
            now += stride * gapNanos;
            sampler.sampled(now);
        }
        return samples;
    }

    @Test
    void tenThousandEventsASecondAreAllTimed() {
        assertThat(pass(100_000, 100_000)).isEqualTo(100_000);
    }

    @Test
    void aBurstOfAThousandIsTimedInFull() {
        assertThat(pass(1_000, 0)).isEqualTo(1_000);
    }

    @Test
    void aFloodIsTimedTenThousandTimesASecond() {
        pass(1_000_000, 1_000);

        assertThat(pass(1_000_000, 1_000)).isCloseTo(10_000, withinPercentage(5));
    }

    @Test
    void theStrideHasALimit() {
        pass(10_000_000, 0);

        assertThat(sampler.shift()).isEqualTo(Sampler.MOST_SHIFT);
    }

    @Test
    void aShortPauseEndsAFloodOfAnyLength() {
        pass(10_000_000, 0);

        sampler.refresh(now + MILLISECONDS.toNanos(150));

        assertThat(sampler.shift()).isZero();
    }
}
