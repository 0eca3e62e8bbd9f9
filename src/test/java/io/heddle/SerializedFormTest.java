package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The released {@link HeddleQueue}, of commit 0bf760d, wrote these files. Today's reads them, and writes the same. */
class SerializedFormTest {
    @Test
    void anEmptyQueue() throws Exception {
        HeddleQueue<Object> restored = read("empty");

        assertThat(restored).isEmpty();
        assertThat(restored.remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
        assertThat(serialize(new HeddleQueue<>())).isEqualTo(released("empty"));
    }

    @Test
    void aBoundedQueueWithElements() throws Exception {
        HeddleQueue<Object> restored = read("bounded");

        assertThat(restored).containsExactly("a", "b", "c");
        assertThat(restored.remainingCapacity()).isEqualTo(2);
        assertThat(serialize(threeOfFive())).isEqualTo(released("bounded"));
    }

    @Test
    void aQueueThatHoldsMoreThanItsCapacity() throws Exception {
        HeddleQueue<Object> restored = read("over-capacity");

        assertThat(restored).containsExactly("a", "b", "c");
        assertThat(restored.poll()).isEqualTo("a");
        assertThat(restored.offer("d")).isFalse();
        assertThat(restored.poll()).isEqualTo("b");
        assertThat(restored.offer("d")).isTrue();

        HeddleQueue<Object> queue = threeOfFive();
        queue.setCapacity(2);
        assertThat(serialize(queue)).isEqualTo(released("over-capacity"));
    }

    @Test
    void anElementThatRefersToItsQueue() throws Exception {
        HeddleQueue<Object> restored = read("self-reference");

        assertThat(((Object[]) restored.remove())[0]).isSameAs(restored);
        assertThat(restored).containsExactly("last");

        HeddleQueue<Object> queue = new HeddleQueue<>(5);
        queue.add(new Object[] {queue});
        queue.add("last");
        assertThat(serialize(queue)).isEqualTo(released("self-reference"));
    }

    @Test
    void aBuildersQueueOfNoCapacity() throws Exception {
        HeddleQueue<Object> restored = read("no-capacity");

        assertThat(restored).isEmpty();
        assertThat(restored.offer("a")).isFalse();

        HeddleExecutor pool =
                HeddleExecutor.builder("serialized").threads(1).queueCapacity(0).build();
        try {
            assertThat(serialize(pool.getQueue())).isEqualTo(released("no-capacity"));
        } finally {
            pool.shutdown();
        }
    }

    private static HeddleQueue<Object> threeOfFive() {
        HeddleQueue<Object> queue = new HeddleQueue<>(5);
        queue.addAll(List.of("a", "b", "c"));
        return queue;
    }

    @SuppressWarnings("unchecked")
    private static HeddleQueue<Object> read(String name) throws IOException, ClassNotFoundException {
        try (var input = new ObjectInputStream(new ByteArrayInputStream(released(name)))) {
            return (HeddleQueue<Object>) input.readObject();
        }
    }

    private static byte[] released(String name) throws IOException {
        try (InputStream input = SerializedFormTest.class.getResourceAsStream("serialized/" + name + ".ser")) {
            return input.readAllBytes();
        }
    }

    private static byte[] serialize(Object queue) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var output = new ObjectOutputStream(bytes)) {
            output.writeObject(queue);
        }
        return bytes.toByteArray();
    }
}
