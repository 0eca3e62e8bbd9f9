package io.heddle.internal.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.SteppingClock;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpinnerTest {
    private final SteppingClock clock = new SteppingClock();
    private final Spinner spinner = new Spinner(clock);

    /** Waits for something that takes the given time, and returns the time spent spinning. */
    private long waitFor(long nanos) {
        long readyAt = clock.now + nanos;
        return spinner.spin(() -> clock.now >= readyAt, Parker.FOREVER);
    }

    private double meanSpin(int waits, long nanos) {
        return LongStream.generate(() -> waitFor(nanos)).limit(waits).average().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(longs = {10_000, 45_000, 1_000_000})
    void hardlySpinsForWaitsThatABriefSpinDoesNotEnd(long nanos) {
        assertThat(meanSpin(100_000, nanos)).isLessThan(Spinner.BRIEF_NANOS / 4.0);
    }

    @ParameterizedTest
    @ValueSource(longs = {10_000, 20_000, 40_000})
    void hardlySpinsForRandomWaitsThatABriefSpinSeldomEnds(long meanNanos) {
        var random = new SplittableRandom(1);
        LongStream spins = LongStream.generate(() -> waitFor((long) (meanNanos * random.nextExponential())));

        assertThat(spins.limit(100_000).average().orElseThrow()).isLessThan(Spinner.BRIEF_NANOS / 4.0);
    }

    @Test
    void probesSoonAfterAStreakIsBroken() {
        meanSpin(100_000, 1_000_000);
        meanSpin(100, 1_000);

        assertThat(LongStream.generate(() -> waitFor(20_000)).limit(20).max().orElseThrow())
                .isGreaterThan(Spinner.BRIEF_NANOS);
    }

    @Test
    void spinsAgainSoonAfterThatBeginsToPay() {
        meanSpin(100_000, 1_000_000);

        meanSpin(64, 1_000);

        assertThat(meanSpin(1_000, 1_000)).isEqualTo(1_000 - SteppingClock.STEP_NANOS);
    }

    @Test
    void neverStopsProbingForAPartnerThatIsSlowToWake() {
        meanSpin(100_000, 1_000_000);

        assertThat(LongStream.generate(() -> waitFor(20_000)).limit(5_000).max().orElseThrow())
                .isGreaterThan(Spinner.BRIEF_NANOS);
    }

    @Test
    void keepsWithinTheCallersTimeLimit() {
        assertThat(spinner.spin(() -> false, 500)).isEqualTo(500);
        assertThat(spinner.spin(() -> false, 0)).isZero();
    }

    @Test
    void doesNotSpinWhereThatWouldHoldUpTheOtherThread() {
        clock.spinAllowed = false;

        assertThat(waitFor(1_000)).isZero();
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void aVirtualThreadMayNotSpin() throws Exception {
        var virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        Callable<Boolean> maySpin = Parker.system::maySpin;

        assertThat(virtual.submit(maySpin).get()).isFalse();
        virtual.shutdown();
    }
}
