package io.heddle;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Queues with segments of two slots. A queue of strings starts at a random slot, so that over many samples the end of a segment falls
 * before, between and after the elements that a test races for.
 */
final class Queues {
    private static final int SEGMENT_LENGTH = 2;

    private Queues() {}

    static <E> HeddleQueue<E> unbounded() {
        return new HeddleQueue<>(Integer.MAX_VALUE, SEGMENT_LENGTH);
    }

    static HeddleQueue<String> holding(String... elements) {
        return bounded(Integer.MAX_VALUE, elements);
    }

    static HeddleQueue<String> bounded(int capacity, String... elements) {
        HeddleQueue<String> queue = new HeddleQueue<>(capacity, SEGMENT_LENGTH);
        for (int skipped = ThreadLocalRandom.current().nextInt(SEGMENT_LENGTH + 1); skipped > 0; skipped--) {
            queue.add("skipped");
            queue.remove();
        }
        Collections.addAll(queue, elements);
        return queue;
    }

    /** Empties a queue at rest and joins its elements, or gives "empty". Says so if its size told another story. */
    static String drain(HeddleQueue<String> queue) {
        int size = queue.size();
        List<String> elements =
                Stream.generate(queue::poll).takeWhile(Objects::nonNull).toList();
        if (size != elements.size()) {
            return "size " + size + " with " + elements;
        }
        return elements.isEmpty() ? "empty" : String.join("", elements);
    }
}
