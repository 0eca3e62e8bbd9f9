package io.heddle;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;

class HandOffQueueTest {
    private static final Runnable FIRST = () -> {};
    private static final Runnable SECOND = () -> {};

    private final InterveningClock clock = new InterveningClock();
    private final HandOffQueue queue = new HandOffQueue(clock);

    /** Runs an action at its next reading, which is in the middle of a spin. */
    private static final class InterveningClock extends Parker {
        private Runnable action = () -> {};
        private long now;

        @Override
        long nanoTime() {
            Runnable due = action;
            action = () -> {};
            due.run();
            return now += 1_000;
        }

        @Override
        boolean maySpin() {
            return true;
        }
    }

    @Test
    void aSpinningConsumerGetsOneTaskAndNoMore() throws Exception {
        List<Boolean> accepted = new ArrayList<>();
        clock.action = () -> {
            accepted.add(queue.offer(FIRST));
            accepted.add(queue.offer(SECOND));
        };

        assertThat(queue.take()).isSameAs(FIRST);
        assertThat(accepted).containsExactly(true, false);
    }

    @Test
    void aTaskInTheHatchIsNotInTheQueue() throws Exception {
        clock.action = () -> {
            assertThat(queue.offer(FIRST)).isTrue();
            assertThat(queue).isEmpty();
            assertThat(queue.poll()).isNull();
            assertThat(queue.drainTo(new ArrayList<>())).isZero();
        };

        assertThat(queue.poll(1, SECONDS)).isSameAs(FIRST);
    }

    @Test
    void aConsumerThatGaveUpLeavesTheHatchClosed() throws Exception {
        assertThat(queue.poll(1, NANOSECONDS)).isNull();

        assertThat(queue.offer(FIRST)).isFalse();
    }

    @Test
    void anInterruptedConsumerLeavesTheHatchClosed() {
        clock.action = Thread.currentThread()::interrupt;

        assertThatExceptionOfType(InterruptedException.class).isThrownBy(queue::take);
        assertThat(queue.offer(FIRST)).isFalse();
    }

    @Test
    void anInterruptDoesNotLoseATaskThatWasAccepted() throws Exception {
        clock.action = () -> {
            Thread.currentThread().interrupt();
            assertThat(queue.offer(FIRST)).isTrue();
        };

        Runnable taken = queue.take();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(taken).isSameAs(FIRST);
    }

    @Test
    void nullIsRefused() {
        assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
    }

    @Test
    void itIsSerializedAsAPlainSynchronousQueue() throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var output = new ObjectOutputStream(bytes)) {
            output.writeObject(queue);
        }

        try (var input = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(input.readObject().getClass()).isEqualTo(SynchronousQueue.class);
        }
    }
}
