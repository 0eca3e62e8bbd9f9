package io.heddle.internal.queue;

import static io.heddle.testing.Waits.awaitParked;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.Parker;
import io.heddle.testing.Cleanup;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Consumers wake only as fast as they get a processor, or a busy server would have hundreds of tasks half done. */
class OneWakeUpAtATimeTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final BusyMachine machine = new BusyMachine();
    private final SegmentQueue<String> queue =
            new SegmentQueue<>(Integer.MAX_VALUE, SegmentQueue.SEGMENT_LENGTH, machine);

    /** Counts wake-ups, and lets no thread run on one. Only an interrupt ends a park. */
    private static final class BusyMachine extends Parker {
        private final CountDownLatch never = new CountDownLatch(1);
        private volatile long now;
        private int wakeUps;

        @Override
        public long nanoTime() {
            return now;
        }

        @Override
        public boolean maySpin() {
            return false;
        }

        @Override
        public void park(Object blocker, long nanos) {
            try {
                never.await();
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public void unpark(Thread thread) {
            wakeUps++;
        }
    }

    @BeforeEach
    void putConsumersToSleep() {
        for (int consumer = 0; consumer < 4; consumer++) {
            awaitParked(cleanup.inBackground(queue::take).thread());
        }
    }

    private int wakeUpsAfterAnOfferAt(long nanos) {
        machine.now = nanos;
        queue.add("element");
        return machine.wakeUps;
    }

    @Test
    void noOtherIsWokenWhileTheFirstWaitsForAProcessor() {
        assertThat(wakeUpsAfterAnOfferAt(0)).isEqualTo(1);
        assertThat(wakeUpsAfterAnOfferAt(1_000_000)).isEqualTo(1);
        assertThat(wakeUpsAfterAnOfferAt(1_000_000_000)).isEqualTo(1);
    }

    @Test
    void aFloodWakesOnlyOne() {
        for (long nanos = 0; nanos < 1_000_000; nanos += 100) {
            assertThat(wakeUpsAfterAnOfferAt(nanos)).isEqualTo(1);
        }
    }
}
