package io.heddle.internal.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.SteppingClock;
import org.junit.jupiter.api.Test;

class ShortParkTest {
    private static final long COARSE_NANOS = 1_000_000;

    private final SteppingClock clock = new SteppingClock();
    private final ShortPark shortPark = new ShortPark(clock);

    /** Tries to park the given number of times, and returns how many were allowed. */
    private int tryToPark(int times) {
        int before = clock.parks;
        for (int i = 0; i < times && shortPark.isShort(); i++) {
            shortPark.park();
        }
        return clock.parks - before;
    }

    @Test
    void coarseParksAreGivenUpAndTriedEverMoreRarelyUntilOnceASecond() {
        clock.granularityNanos = COARSE_NANOS;
        assertThat(tryToPark(1_000)).isEqualTo(4);

        for (long pause = ShortPark.FIRST_RETRY_NANOS, retry = 0; retry < 20; retry++) {
            clock.now += pause / 2;
            assertThat(tryToPark(1_000)).isZero();
            clock.now += pause / 2;
            assertThat(tryToPark(1_000)).isEqualTo(1);
            pause = Math.min(2 * pause, ShortPark.LONGEST_RETRY_NANOS);
        }
    }

    @Test
    void aBusyMachinesLateParksAreForgiven() {
        tryToPark(100);

        clock.granularityNanos = COARSE_NANOS;

        assertThat(tryToPark(1_000)).isEqualTo(64);
    }

    @Test
    void onePunctualParkBringsThemBack() {
        clock.granularityNanos = COARSE_NANOS;
        tryToPark(1_000);

        clock.granularityNanos = 0;
        clock.now += ShortPark.LONGEST_RETRY_NANOS;

        assertThat(tryToPark(1_000)).isEqualTo(1_000);
    }
}
