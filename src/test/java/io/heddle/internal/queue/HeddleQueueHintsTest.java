package io.heddle.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.sync.Parker;
import java.lang.reflect.Field;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The hints are written without a fence, so a thread may see one before it sees the slots that it speaks of. No test can
 * make a processor do that, and a model checker never does. These tests write the hint that such a thread would see.
 */
class HeddleQueueHintsTest {
    private static final int SEGMENT_LENGTH = 4;

    private final SegmentQueue<String> queue = new SegmentQueue<>(Integer.MAX_VALUE, SEGMENT_LENGTH, Parker.system);

    static LongStream positions() {
        return LongStream.rangeClosed(0, SEGMENT_LENGTH + 1);
    }

    @ParameterizedTest
    @MethodSource("positions")
    void aWrongFrontHintSkipsNoElement(long position) throws ReflectiveOperationException {
        queue.add("taken");
        queue.add("a");
        queue.add("b");
        queue.remove();

        hint("frontHint").setOpaque(position);

        assertThat(queue.size()).isEqualTo(2);
        assertThat(queue.poll()).isEqualTo("a");
    }

    @ParameterizedTest
    @MethodSource("positions")
    void aWrongBackHintLeavesNoGap(long position) throws ReflectiveOperationException {
        queue.add("a");

        hint("backHint").setOpaque(position);
        queue.add("b");

        assertThat(queue).containsExactly("a", "b");
    }

    private PaddedLong hint(String name) throws ReflectiveOperationException {
        return (PaddedLong) read(read(queue, "list"), name);
    }

    private static Object read(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
