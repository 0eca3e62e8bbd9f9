package io.heddle.internal.queue;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.heddle.HeddleExecutors;
import io.heddle.internal.sync.Parker;
import io.heddle.testing.Caller;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Gate;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HandOffQueueTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final SleepyParker parker = new SleepyParker();
    private final HandOffQueue queue = new HandOffQueue(parker);

    /** Lets a test keep consumers asleep, as a busy machine may, by losing their wake-ups. An interrupt still works. */
    private static final class SleepyParker extends Parker {
        private volatile boolean wakes = true;

        @Override
        public void unpark(Thread thread) {
            if (wakes) {
                super.unpark(thread);
            }
        }
    }

    private Caller<Runnable> waitingConsumer(Callable<Runnable> call) {
        Caller<Runnable> consumer = cleanup.inBackground(call);
        awaitParked(consumer.thread());
        return consumer;
    }

    @Test
    void itAcceptsOneTaskForEachWaitingConsumer() {
        assertThat(queue.offer(NOTHING)).isFalse();
        Caller<Runnable> first = waitingConsumer(queue::take);
        Caller<Runnable> second = waitingConsumer(() -> queue.poll(1, HOURS));

        assertThat(List.of(queue.offer(NOTHING), queue.offer(NOTHING), queue.offer(NOTHING)))
                .containsExactly(true, true, false);
        assertThat(List.of(first.result(), second.result())).containsExactly(NOTHING, NOTHING);
    }

    @Test
    void aPromisedTaskIsNotInTheQueue() {
        waitingConsumer(queue::take);
        parker.wakes = false;

        assertThat(queue.offer(NOTHING)).isTrue();

        assertThat(queue).isEmpty();
        assertThat(queue.remainingCapacity()).isZero();
        assertThat(queue.poll()).isNull();
        assertThat(queue.remove(NOTHING)).isFalse();
        assertThat(queue.drainTo(new ArrayList<>())).isZero();
    }

    @Test
    void aConsumerThatTimesOutIsNoLongerCountedOn() throws Exception {
        assertThat(queue.poll(1, NANOSECONDS)).isNull();

        assertThat(queue.offer(NOTHING)).isFalse();
    }

    @Test
    void aConsumerThatIsInterruptedIsNoLongerCountedOn() {
        Caller<Runnable> consumer = waitingConsumer(queue::take);

        consumer.thread().interrupt();

        assertThat(consumer.thrown()).isInstanceOf(InterruptedException.class);
        assertThat(queue.offer(NOTHING)).isFalse();
    }

    @Test
    void anInterruptLosesNeitherAPromisedTaskNorItself() {
        Caller<Boolean> consumer = cleanup.inBackground(() -> queue.take() == NOTHING && Thread.interrupted());
        awaitParked(consumer.thread());
        parker.wakes = false;
        assertThat(queue.offer(NOTHING)).isTrue();

        consumer.thread().interrupt();

        assertThat(consumer.result()).isTrue();
    }

    @Test
    void putWaitsForAConsumer() throws Exception {
        assertThat(queue.offer(NOTHING, 1, NANOSECONDS)).isFalse();
        Caller<Runnable> producer = cleanup.inBackground(() -> {
            queue.put(NOTHING);
            return NOTHING;
        });
        awaitParked(producer.thread());

        assertThat(queue.take()).isSameAs(NOTHING);
        assertThat(producer.thrown()).isNull();
    }

    @Test
    void aProducerFarAheadOfItsConsumersIsRefusedInTheEndAndKeepsItsInterrupt() {
        for (int consumer = 0; consumer < HandOffQueue.AMPLE_BACKLOG; consumer++) {
            waitingConsumer(queue::take);
        }
        parker.wakes = false;
        for (int task = 0; task < HandOffQueue.AMPLE_BACKLOG; task++) {
            assertThat(queue.offer(NOTHING)).isTrue();
        }

        assertThat(queue.offer(NOTHING)).isFalse();
        Thread.currentThread().interrupt();
        assertThat(queue.offer(NOTHING)).isFalse();
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aCachedPoolRunsEveryBlockingTaskAtOnceOnNewAndIdleThreadsAlike() {
        ExecutorService pool = cleanup.manage(HeddleExecutors.newCachedThreadPool(cleanup.threadFactory()));
        for (int tasks : new int[] {40, 100}) {
            Gate gate = cleanup.gate();
            for (int task = 0; task < tasks; task++) {
                pool.execute(gate);
            }
            gate.awaitArrivals(tasks);
            gate.open();
        }
    }

    @Test
    void shutdownNowReleasesAHandlerThatWaitsInPutAndReturnsItsTask() {
        var pool = (ThreadPoolExecutor) cleanup.manage(HeddleExecutors.newCachedThreadPool(cleanup.threadFactory()));
        pool.setMaximumPoolSize(1);
        pool.setRejectedExecutionHandler(
                (task, full) -> assertThatCode(() -> full.getQueue().put(task)).doesNotThrowAnyException());
        Gate gate = cleanup.stubbornGate();
        pool.execute(gate);
        gate.awaitArrival();
        Caller<Object> submitter = cleanup.runInBackground(() -> pool.execute(NOTHING));
        awaitParked(submitter.thread());

        assertThat(pool.shutdownNow()).containsExactly(NOTHING);
        assertThat(submitter.thrown()).isNull();
    }

    @Test
    void nullIsRefused() {
        assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
        assertThatNullPointerException().isThrownBy(() -> queue.offer(null, 1, HOURS));
        assertThatNullPointerException().isThrownBy(() -> queue.put(null));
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
