package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import com.google.common.testing.SerializableTester;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one thread sees of the queue, beyond the {@code Queue} suite. */
class HeddleQueueTest {
    @ParameterizedTest(name = "segments of {0}")
    @ValueSource(ints = {1, 2, 3, 8, 256})
    void behavesAsABoundedDeque(int segmentLength) {
        Random random = new Random(segmentLength);
        int capacity = 20;
        var queue = new HeddleQueue<Integer>(capacity, segmentLength);
        var model = new ArrayDeque<Integer>();
        for (int step = 0; step < 20_000; step++) {
            Integer value = random.nextInt(12);
            switch (random.nextInt(12)) {
                case 0, 1 -> assertThat(queue.poll()).isEqualTo(model.poll());
                case 2, 3 -> assertThat(queue.remove(value)).isEqualTo(model.remove(value));
                case 4 -> assertThat(queue.removeIf(value::equals)).isEqualTo(model.removeIf(value::equals));
                case 5 -> {
                    capacity = 1 + random.nextInt(40);
                    queue.setCapacity(capacity);
                }
                default -> assertThat(queue.offer(value)).isEqualTo(model.size() < capacity && model.add(value));
            }
            assertThat(queue.size()).as("size at step %d", step).isEqualTo(model.size());
            assertThat(queue.remainingCapacity()).isEqualTo(Math.max(capacity - model.size(), 0));
            assertThat(new ArrayList<>(queue)).isEqualTo(new ArrayList<>(model));
            if (random.nextInt(8) == 0) {
                // Only sometimes, because peeking moves the front over holes.
                assertThat(queue.peek()).isEqualTo(model.peek());
            }
        }
    }

    @Test
    void badArgumentsAreNamedAndChangeNothing() {
        var queue = new HeddleQueue<String>(3);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new HeddleQueue<>(0))
                .withMessage("capacity must be at least 1, but is 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.setCapacity(-4))
                .withMessage("capacity must be at least 1, but is -4");
        assertThatNullPointerException()
                .isThrownBy(() -> new HeddleQueue<>(Arrays.asList("a", null)))
                .withMessage("elements must not contain null, but does at index 1");
        assertThatNullPointerException().isThrownBy(() -> queue.put(null)).withMessageContaining("element");
        assertThatNullPointerException()
                .isThrownBy(() -> queue.offer("a", 1, null))
                .withMessageContaining("unit");
        assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null)).withMessageContaining("target");
        assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));

        assertThat(queue.remainingCapacity()).isEqualTo(3);
    }

    @Test
    void drainsInOrderUpToTheLimit() {
        var queue = new HeddleQueue<>(List.of(1, 2, 3, 4));
        var target = new ArrayList<Integer>();

        assertThat(queue.drainTo(target, -1)).isZero();
        assertThat(queue.drainTo(target, 3)).isEqualTo(3);
        assertThat(queue.drainTo(target)).isEqualTo(1);

        assertThat(target).containsExactly(1, 2, 3, 4);
        assertThat(queue).isEmpty();
    }

    @Test
    void losesNothingWhenTheTargetOfADrainThrows() {
        var queue = new HeddleQueue<>(List.of(1, 2, 3));
        var target = new ArrayBlockingQueue<Integer>(1);

        assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(target));

        assertThat(target).containsExactly(1);
        assertThat(queue).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void anIteratorCarriesOnAfterItsSegmentIsGone() {
        var queue = new HeddleQueue<Integer>(100, 2);
        queue.addAll(List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
        Iterator<Integer> iterator = queue.iterator();
        assertThat(List.of(iterator.next(), iterator.next())).containsExactly(0, 1);

        queue.removeIf(value -> value >= 2 && value <= 5);
        assertThat(List.of(iterator.next(), iterator.next())).containsExactly(2, 6);
        queue.drainTo(new ArrayList<>(), 5);

        assertThat(iterator).toIterable().containsExactly(7, 9);
    }

    @Test
    void anIteratorRemovesItsOwnElementAndNotAnEqualOne() {
        var queue = new HeddleQueue<>(List.of("same", "other", "same"));
        Iterator<String> iterator = queue.iterator();
        iterator.next();
        queue.poll();

        iterator.remove();

        assertThat(queue).containsExactly("other", "same");
    }

    @Test
    void aTimedWaitOfNoTimeStillTriesOnce() throws InterruptedException {
        var queue = new HeddleQueue<String>(1);

        assertThat(queue.poll(Long.MIN_VALUE, TimeUnit.DAYS)).isNull();
        assertThat(queue.offer("a", Long.MIN_VALUE, TimeUnit.DAYS)).isTrue();
        assertThat(queue.offer("b", Long.MIN_VALUE, TimeUnit.DAYS)).isFalse();
        assertThat(queue.poll(0, TimeUnit.DAYS)).isEqualTo("a");
    }

    @Test
    void itsSpliteratorIsConcurrentOrderedAndNonNull() {
        Spliterator<String> spliterator = new HeddleQueue<String>().spliterator();

        assertThat(spliterator.characteristics())
                .isEqualTo(Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
    }

    @Test
    void serializationKeepsTheCapacityAndEveryElementBeyondIt() {
        var queue = new HeddleQueue<>(List.of(1, 2, 3));
        queue.setCapacity(2);

        HeddleQueue<Integer> copy = SerializableTester.reserialize(queue);

        assertThat(copy).containsExactly(1, 2, 3);
        copy.clear();
        assertThat(copy.remainingCapacity()).isEqualTo(2);
    }

    @Test
    void serializationKeepsAnElementsReferenceToTheQueue() {
        var queue = new HeddleQueue<Object[]>();
        queue.add(new Object[] {queue});

        HeddleQueue<Object[]> copy = SerializableTester.reserialize(queue);

        assertThat(copy.element()[0]).isSameAs(copy);
    }

    @Test
    void aSpliteratorDoesNotYieldAnElementThatWasRemovedAheadOfIt() {
        var letters = new HeddleQueue<>(List.of("a", "b", "c"));
        List<String> seen = new ArrayList<>();
        Spliterator<String> spliterator = letters.spliterator();
        spliterator.tryAdvance(seen::add);

        letters.remove("b");
        spliterator.forEachRemaining(seen::add);

        assertThat(seen).containsExactly("a", "c");
    }

    @Test
    void aPoolWithdrawsTheNewestOccurrenceOfItsVeryElementAcrossDroppedSegments() {
        var tasks = new HeddleQueue<List<Integer>>(Integer.MAX_VALUE, 2);
        List<Integer> mine = new ArrayList<>();
        List<Integer> equal = new ArrayList<>();
        tasks.addAll(List.of(mine, List.of(1), mine, List.of(2), List.of(3), List.of(3), equal));
        tasks.removeIf(List.of(3)::equals);

        assertThat(tasks.segments().withdraw(mine)).isTrue();
        assertThat(tasks.poll()).isSameAs(mine);
        assertThat(tasks.segments().withdraw(mine)).isFalse();
        assertThat(tasks).containsExactly(List.of(1), List.of(2), equal);
    }
}
