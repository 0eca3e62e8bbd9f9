package io.heddle.internal.queue;

import static io.heddle.testing.Reachability.objectsReachableFrom;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleQueue;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the queue keeps alive. */
class HeddleQueueMemoryTest {
    private static final int BURST = 100_000;

    private final HeddleQueue<Integer> queue = new HeddleQueue<>();

    private static long segmentsKeptBy(Object root) {
        return objectsReachableFrom(root).stream()
                .filter(Segment.class::isInstance)
                .count();
    }

    private void addBurst() {
        IntStream.range(0, BURST).forEach(queue::add);
    }

    @Test
    void keepsNoElementThatHasLeft() {
        var strings = new HeddleQueue<String>();
        strings.add("polled");
        strings.add("stays");
        strings.add("removed");

        strings.poll();
        strings.remove("removed");

        assertThat(objectsReachableFrom(strings)).contains("stays").doesNotContain("polled", "removed");
    }

    @Test
    void shrinksAfterABurstEvenWithAnIteratorLeftOpen() {
        queue.add(-1);
        Iterator<Integer> abandoned = queue.iterator();
        addBurst();
        assertThat(segmentsKeptBy(abandoned)).isGreaterThan(100);

        queue.clear();

        assertThat(segmentsKeptBy(queue)).isEqualTo(1);
        assertThat(segmentsKeptBy(abandoned)).isEqualTo(2);
    }

    @Test
    void shrinksAfterRemovalsBehindAnElementThatStays() {
        addBurst();

        queue.removeIf(value -> value > 0);

        assertThat(segmentsKeptBy(queue)).isEqualTo(2);
    }

    @Test
    void doesNotGrowWhenEachElementIsRemovedAsItArrives() {
        queue.add(-1);

        for (Integer value = 0; value < BURST; value++) {
            queue.add(value);
            queue.remove(value);
        }

        assertThat(segmentsKeptBy(queue)).isLessThanOrEqualTo(3);
        assertThat(queue).containsExactly(-1);
    }
}
