package io.heddle.internal.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapTest {
    private static final class Item extends Heap.Node<Item> {
        final int value;

        Item(int value) {
            this.value = value;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void itAgreesWithASortedSetUnderRandomAdditionsAndRemovals(int seed) {
        Comparator<Item> order = Comparator.comparingInt(item -> item.value);
        var heap = new Heap<Item>(order);
        var expected = new TreeSet<Item>(order);
        List<Item> items = IntStream.range(0, 300).mapToObj(Item::new).toList();
        var random = new Random(seed);

        for (int step = 0; step < 30_000; step++) {
            Item item =
                    step % 4 == 0 && !expected.isEmpty() ? expected.first() : items.get(random.nextInt(items.size()));
            assertThat(heap.contains(item)).isEqualTo(expected.contains(item));
            if (expected.remove(item)) {
                heap.remove(item);
            } else {
                expected.add(item);
                heap.add(item);
            }
            assertThat(heap.first()).isSameAs(expected.isEmpty() ? null : expected.first());
        }
    }
}
