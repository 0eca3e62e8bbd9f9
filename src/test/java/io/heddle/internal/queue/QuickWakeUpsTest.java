package io.heddle.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ManualClock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuickWakeUpsTest {
    private final ManualClock clock = new ManualClock(0);
    private final SegmentList<String> list = new SegmentList<>(4, new ArrivalTimes(clock));
    private final QuickWakeUps wakeUps = new QuickWakeUps(list, clock, 4);

    private void queue(int elements) {
        for (int count = 0; count < elements; count++) {
            list.append("element", null);
        }
    }

    /** Returns how many may be on their way once a woken consumer has got to run after so long, and so many elements were taken. */
    private long afterRun(long nanos, int taken) {
        clock.advanceNanos(nanos);
        wakeUps.consumerRuns();
        for (int count = 0; count < taken; count++) {
            list.poll();
        }
        return wakeUps.wanted();
    }

    @Test
    void quickWakeUpsDoubleUpToTwoForEachProcessor() {
        queue(100);

        assertThat(Stream.generate(() -> afterRun(1_000, 1)).limit(5)).containsExactly(0L, 2L, 4L, 8L, 8L);
    }

    @Test
    void oneSlowWakeUpEndsThat() {
        queue(100);
        afterRun(1_000, 1);
        assertThat(afterRun(1_000, 1)).isEqualTo(2);

        assertThat(afterRun(QuickWakeUps.QUICK_NANOS, 1)).isZero();
    }

    @Test
    void consumersThatGetThroughElementsNeedNoHelp() {
        queue(100);

        assertThat(Stream.generate(() -> afterRun(1_000, 3)).limit(5)).containsOnly(0L);
    }

    @Test
    void noMoreAreWantedThanThereAreElements() {
        queue(5);

        assertThat(Stream.generate(() -> afterRun(1_000, 1)).limit(5)).containsExactly(0L, 2L, 2L, 1L, 0L);
    }
}
