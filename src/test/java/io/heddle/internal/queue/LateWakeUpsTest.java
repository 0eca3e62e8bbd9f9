package io.heddle.internal.queue;

import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.Parker;
import io.heddle.testing.VirtualThreads;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A woken consumer pauses only if the processors are busy and the queue is being served without it. */
class LateWakeUpsTest {
    private final RecordingClock clock = new RecordingClock();
    private final SegmentList<String> list = new SegmentList<>(16, new ArrivalTimes(clock));
    private final LateWakeUps wakeUps = new LateWakeUps(list, clock, 2);

    private static final class RecordingClock extends Parker {
        long now;
        long paused;
        Runnable duringPause = () -> {};

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public void park(Object blocker, long nanos) {
            paused += nanos;
            now += nanos;
            duringPause.run();
        }
    }

    @ParameterizedTest(name = "after {0} ns, with {1} of 100 taken and {2} ns left, it pauses for {3} ns")
    @CsvSource({
        "1000000, 3, 9000000, 3000000",
        "1000000, 3, 70, 70",
        "50000, 3, 9000000, 0",
        "1000000, 1, 9000000, 0",
        "1000000, 90, 9000000, 0",
        "9000000, 100, 9000000, 0"
    })
    void pause(long wakingNanos, int taken, long remainingNanos, long expectedNanos) {
        assertThat(pauseAfter(wakingNanos, taken, remainingNanos)).isEqualTo(expectedNanos);
    }

    @Test
    void aPauseInWhichNothingWasTakenIsNotSoonRepeated() {
        assertThat(pauseAfterLateWakeUp()).isPositive();
        assertThat(pauseAfterLateWakeUp()).isZero();
        clock.now += 10 * LateWakeUps.PAUSE_NANOS;
        assertThat(pauseAfterLateWakeUp()).isPositive();
    }

    @Test
    void pausesGoOnWhileOthersServeTheQueue() {
        clock.duringPause = list::poll;

        assertThat(pauseAfterLateWakeUp()).isPositive();
        assertThat(pauseAfterLateWakeUp()).isPositive();
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void aVirtualThreadNeverPauses() throws ReflectiveOperationException {
        var paused = new FutureTask<>(this::pauseAfterLateWakeUp);
        VirtualThreads.factory().newThread(paused).start();

        assertThat(resultOf(paused)).isZero();
    }

    private long pauseAfterLateWakeUp() {
        return pauseAfter(1_000_000, 3, Parker.FOREVER);
    }

    private long pauseAfter(long wakingNanos, int taken, long remainingNanos) {
        IntStream.range(0, 100).forEach(element -> list.offer("element", Long.MAX_VALUE, Long.MAX_VALUE));
        wakeUps.run();
        clock.now += wakingNanos;
        IntStream.range(0, taken).forEach(element -> list.poll());
        clock.paused = 0;
        wakeUps.pauseIfProcessorsAreBusy(remainingNanos);
        return clock.paused;
    }
}
