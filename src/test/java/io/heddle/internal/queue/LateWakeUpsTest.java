package io.heddle.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.Parker;
import java.util.stream.IntStream;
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

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public void park(Object blocker, long nanos) {
            paused += nanos;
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
        IntStream.range(0, 100).forEach(element -> list.offer("element", Long.MAX_VALUE, Long.MAX_VALUE));
        wakeUps.run();
        clock.now += wakingNanos;
        IntStream.range(0, taken).forEach(element -> list.poll());

        wakeUps.pauseIfProcessorsAreBusy(remainingNanos);

        assertThat(clock.paused).isEqualTo(expectedNanos);
    }
}
