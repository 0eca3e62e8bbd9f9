package io.heddle;

import static io.heddle.testing.Waits.awaitParked;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Caller;
import io.heddle.testing.Cleanup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Who waits in the queue, and what wakes them. */
class HeddleQueueWaitTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final HeddleQueue<Integer> queue = new HeddleQueue<>(1);

    private <T> Caller<T> blocked(Callable<T> call) {
        Caller<T> caller = cleanup.inBackground(call);
        awaitParked(caller.thread());
        return caller;
    }

    private Caller<Integer> blockedPut(int value) {
        return blocked(() -> {
            queue.put(value);
            return value;
        });
    }

    @Test
    void theNewestConsumerIsServedFirst() {
        Caller<Integer> older = blocked(queue::take);
        Caller<Integer> newer = blocked(() -> queue.poll(1, DAYS));

        queue.add(1);
        assertThat(newer.result()).isEqualTo(1);
        queue.add(2);
        assertThat(older.result()).isEqualTo(2);
    }

    @Test
    void theOldestProducerIsServedFirst() {
        queue.add(0);
        Caller<Integer> older = blockedPut(1);
        Caller<Integer> newer = blockedPut(2);

        queue.remove();
        older.result();
        assertThat(queue.remove()).isEqualTo(1);
        newer.result();
        assertThat(queue.remove()).isEqualTo(2);
    }

    @Test
    void aBurstWakesAsManyConsumersAsItHasElements() {
        queue.setCapacity(100);
        List<Caller<Integer>> consumers =
                Stream.generate(() -> blocked(queue::take)).limit(100).toList();
        List<Integer> burst = IntStream.range(0, 100).boxed().toList();

        queue.addAll(burst);

        assertThat(consumers).map(Caller::result).containsExactlyInAnyOrderElementsOf(burst);
    }

    static Stream<Named<Consumer<HeddleQueue<Integer>>>> waysToMakeRoomForTwo() {
        return Stream.of(
                Named.of("poll", queue -> List.of(queue.poll(), queue.poll()).forEach(value -> {})),
                Named.of("clear", HeddleQueue::clear),
                Named.of("drainTo", queue -> queue.drainTo(new ArrayList<>(), 2)),
                Named.of("removeIf", queue -> queue.removeIf(value -> value == 0)),
                Named.of("setCapacity", queue -> queue.setCapacity(4)));
    }

    @ParameterizedTest
    @MethodSource("waysToMakeRoomForTwo")
    void roomWakesAsManyProducersAsFit(Consumer<HeddleQueue<Integer>> makeRoom) {
        queue.setCapacity(2);
        queue.addAll(List.of(0, 0));
        List<Caller<Integer>> producers = List.of(blockedPut(1), blockedPut(2));

        makeRoom.accept(queue);

        producers.forEach(Caller::result);
        assertThat(queue).contains(1, 2);
    }

    @Test
    void aTimedWaitNeverEndsEarly() throws InterruptedException {
        long start = System.nanoTime();

        assertThat(queue.poll(20, MILLISECONDS)).isNull();
        queue.add(1);
        assertThat(queue.offer(2, 20, MILLISECONDS)).isFalse();

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(40));
    }

    @Test
    void anInterruptedConsumerLeavesTheElementToTheNext() {
        Caller<Integer> older = blocked(queue::take);
        Caller<Integer> newer = blocked(queue::take);

        newer.thread().interrupt();
        assertThat(newer.thrown()).isInstanceOf(InterruptedException.class);
        queue.add(1);

        assertThat(older.result()).isEqualTo(1);
    }

    @Test
    void anInterruptedProducerAddsNothing() {
        queue.add(0);
        Caller<Integer> producer = blockedPut(1);

        producer.thread().interrupt();

        assertThat(producer.thrown()).isInstanceOf(InterruptedException.class);
        assertThat(queue).containsExactly(0);
    }

    @Test
    void aThreadThatIsAlreadyInterruptedGetsNothingDone() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> queue.put(1)).isInstanceOf(InterruptedException.class);
        queue.add(2);
        Thread.currentThread().interrupt();
        assertThatThrownBy(queue::take).isInstanceOf(InterruptedException.class);

        assertThat(Thread.interrupted()).isFalse();
        assertThat(queue).containsExactly(2);
    }
}
