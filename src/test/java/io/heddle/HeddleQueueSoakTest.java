package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.Cleanup;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many threads put, take and remove at once. A lost wake-up shows as a time-out. */
class HeddleQueueSoakTest {
    private static final int PRODUCERS = 3;
    private static final int CONSUMERS = 4;
    private static final int EACH = 20_000;
    private static final int STOP = -1;

    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final AtomicIntegerArray departures = new AtomicIntegerArray(PRODUCERS * EACH);

    @ParameterizedTest(name = "capacity {0}, segments of {1}")
    @CsvSource({"1, 1", "5, 2", "64, 3", "500, 256"})
    void everyElementLeavesOnceAndInOrder(int capacity, int segmentLength) throws InterruptedException {
        var queue = new HeddleQueue<Integer>(capacity, segmentLength);
        List<Caller<Object>> consumers = IntStream.range(0, CONSUMERS)
                .mapToObj(seed -> cleanup.inBackground(() -> consume(queue, new Random(seed))))
                .toList();
        List<Caller<Object>> producers = IntStream.range(0, PRODUCERS)
                .mapToObj(producer -> cleanup.inBackground(() -> produce(queue, producer, capacity)))
                .toList();

        producers.forEach(Caller::result);
        for (int consumer = 0; consumer < CONSUMERS; consumer++) {
            queue.put(STOP);
        }
        consumers.forEach(Caller::result);

        assertThat(IntStream.range(0, departures.length()).filter(value -> departures.get(value) != 1))
                .as("elements that did not leave exactly once")
                .isEmpty();
        assertThat(queue.remainingCapacity()).isEqualTo(capacity);
    }

    private Object produce(HeddleQueue<Integer> queue, int producer, int capacity) throws InterruptedException {
        Random random = new Random(producer);
        for (int value = producer * EACH; value < (producer + 1) * EACH; value++) {
            queue.put(value);
            Integer victim = value - random.nextInt(3);
            if (victim >= 0 && random.nextInt(3) == 0 && queue.remove(victim)) {
                departures.incrementAndGet(victim);
            }
            assertThat(queue.size()).isBetween(0, capacity);
        }
        return null;
    }

    private Object consume(HeddleQueue<Integer> queue, Random random) throws InterruptedException {
        int[] nextAtLeast = new int[PRODUCERS];
        while (true) {
            Integer value = random.nextBoolean() ? queue.take() : queue.poll(random.nextInt(50), TimeUnit.MICROSECONDS);
            if (value == null) {
                continue;
            }
            if (value == STOP) {
                return null;
            }
            assertThat(value).isGreaterThanOrEqualTo(nextAtLeast[value / EACH]);
            nextAtLeast[value / EACH] = value + 1;
            departures.incrementAndGet(value);
        }
    }
}
