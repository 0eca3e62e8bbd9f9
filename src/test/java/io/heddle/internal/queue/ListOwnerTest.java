package io.heddle.internal.queue;

import static io.heddle.testing.Reachability.objectsReachableFrom;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.Parker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A list with an owner, against a deque. The segments are short, so that the owner's holes fill and drop many. */
class ListOwnerTest {
    private static final int CAPACITY = 40;

    private final SegmentList<Integer> list = new SegmentList<>(4, new ArrivalTimes(Parker.system));

    private ListOwner<Integer> newOwner() {
        list.expectOwner();
        list.setCapacity(CAPACITY);
        return new ListOwner<>(list) {};
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithADeque(long seed) {
        var random = new Random(seed);
        ListOwner<Integer> owner = newOwner();
        Deque<Integer> model = new ArrayDeque<>();
        for (int step = 0; step < 20_000; step++) {
            Integer element = step;
            switch (random.nextInt(step % 1_000 < 500 ? 12 : 8)) {
                case 0 -> assertThat(owner.pollOldest()).isEqualTo(model.pollFirst());
                case 1, 2 -> assertThat(owner.pollNewest()).isEqualTo(model.pollLast());
                case 3 -> assertThat(list.poll()).isEqualTo(model.pollFirst());
                case 4 -> {
                    Integer wanted = step - random.nextInt(30);
                    assertThat(new Cursor<>(list).removeNextIf(wanted::equals, any -> true) != null)
                            .isEqualTo(model.remove(wanted));
                }
                case 5 -> list.cutOffOffers();
                default -> assertThat(owner.offer(element)).isEqualTo(model.size() < CAPACITY && model.add(element));
            }
            assertThat(list.size()).as("size at step %d", step).isEqualTo(model.size());
        }
    }

    @Test
    void takingTheNewestBehindAnOldElementKeepsFewSegments() {
        ListOwner<Integer> owner = newOwner();
        owner.offer(-1);
        for (int round = 0; round < 1_000; round++) {
            IntStream.range(0, 10).forEach(owner::offer);
            IntStream.range(0, 10).forEach(any -> owner.pollNewest());
        }

        assertThat(objectsReachableFrom(list))
                .filteredOn(Segment.class::isInstance)
                .hasSizeLessThan(10);
        assertThat(owner.pollOldest()).isEqualTo(-1);
    }
}
