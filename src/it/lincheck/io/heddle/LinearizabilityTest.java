package io.heddle;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ParameterGenerator;
import org.jetbrains.lincheck.datastructures.RandomProvider;
import org.junit.jupiter.api.Test;

/**
 * Each operation on a {@link HeddleQueue} appears to happen at one instant, as it would on a sequential queue.
 *
 * <p>These are weakly consistent on purpose, and left out: iterators, and so {@code contains} and {@code toArray}; and
 * the bulk operations. {@code remove} walks the queue too, and can miss an equal element that is added behind its back,
 * so all elements here differ. {@code size} is exact unless both ends keep moving for longer than a scenario lasts.
 */
@Model
class LinearizabilityTest {
    private static final int CAPACITY = 2;

    @Test
    void randomOperationsWhenUnbounded() {
        random().sequentialSpecification(UnboundedSpecification.class).check(Unbounded.class);
    }

    @Test
    void randomOperationsWhenBounded() {
        random().sequentialSpecification(BoundedSpecification.class).check(Bounded.class);
    }

    /** A new queue has no slots, and the random scenarios have nearly always made the first before they race. */
    @Test
    void theFirstSegmentIsAddedUnderOtherOperations() {
        List<Actor> drain = List.of(call("size"), call("poll"), call("poll"), call("poll"));
        ModelCheckingOptions options = ModelChecker.options(150).iterations(0);
        Stream.of(
                        List.of(List.of(offer(1), call("poll")), List.of(offer(2), call("peek"), offer(3))),
                        List.of(List.of(call("size"), call("poll"), remove(2)), List.of(offer(1), offer(2), offer(3))))
                .forEach(threads -> options.addCustomScenario(new ExecutionScenario(List.of(), threads, drain, null)));
        options.sequentialSpecification(BoundedSpecification.class).check(Bounded.class);
    }

    /** Random scenarios seldom empty a whole segment by removal, which is what unlinks it. */
    @Test
    void aSegmentOfHolesIsDroppedUnderOtherOperations() {
        List<Actor> holeInTheSecondSegment = List.of(offer(1), offer(2), offer(3), offer(4), remove(3));
        List<Actor> drain = List.of(call("size"), call("poll"), call("poll"), call("poll"), call("poll"));
        ModelCheckingOptions options = ModelChecker.options(200).iterations(0);
        Stream.of(
                        List.of(List.of(remove(4), offer(5), remove(5)), List.of(offer(6), call("size"))),
                        List.of(List.of(offer(5), remove(4)), List.of(call("poll"), call("poll"), call("poll"))),
                        List.of(List.of(offer(5), remove(4), call("poll")), List.of(remove(5), call("peek"))))
                .forEach(threads ->
                        options.addCustomScenario(new ExecutionScenario(holeInTheSecondSegment, threads, drain, null)));
        options.sequentialSpecification(UnboundedSpecification.class).check(Unbounded.class);
    }

    @Test
    void anElementIsPolledOrRemovedButNotBoth() {
        List<List<Actor>> threads = List.of(List.of(remove(1), remove(2)), List.of(call("poll"), call("poll")));
        ModelChecker.options(200)
                .iterations(0)
                .addCustomScenario(new ExecutionScenario(
                        List.of(offer(1), offer(2), offer(3)), threads, List.of(call("size")), null))
                .sequentialSpecification(UnboundedSpecification.class)
                .check(Unbounded.class);
    }

    /** The front and the count of holes change together, and a producer must see both changes or neither. */
    @Test
    void theCapacityHoldsWhileTheFrontPassesAHole() {
        List<Actor> holeAtTheFront = List.of(offer(1), offer(2), remove(1));
        List<List<Actor>> threads = List.of(List.of(offer(3), offer(4), offer(5)), List.of(call("peek"), call("poll")));
        ModelChecker.options(300)
                .iterations(0)
                .addCustomScenario(new ExecutionScenario(holeAtTheFront, threads, List.of(call("size")), null))
                .sequentialSpecification(BoundedSpecification.class)
                .check(Bounded.class);
    }

    private static ModelCheckingOptions random() {
        return ModelChecker.options(120)
                .iterations(10)
                .actorsBefore(4)
                .threads(2)
                .actorsPerThread(3)
                .actorsAfter(3);
    }

    private static Actor offer(int element) {
        return call("offer", element);
    }

    private static Actor remove(int element) {
        return call("remove", element);
    }

    private static Actor call(String name, Object... arguments) {
        return Arrays.stream(Operations.class.getMethods())
                .filter(method -> method.getName().equals(name))
                .map(method -> new Actor(method, List.of(arguments)))
                .findFirst()
                .orElseThrow();
    }

    /** What Lincheck calls, on the real queue and on the sequential one. */
    public abstract static class Operations {
        private final Queue<Integer> queue;

        Operations(Queue<Integer> queue) {
            this.queue = queue;
        }

        @Operation
        public boolean offer(@Param(gen = Distinct.class) int element) {
            return queue.offer(element);
        }

        @Operation
        public boolean remove(@Param(gen = IntGen.class, conf = "1:3") int element) {
            return queue.remove(element);
        }

        @Operation
        public Integer poll() {
            return queue.poll();
        }

        @Operation
        public Integer peek() {
            return queue.peek();
        }

        @Operation
        public boolean isEmpty() {
            return queue.isEmpty();
        }

        @Operation
        public int size() {
            return queue.size();
        }
    }

    public static final class Unbounded extends Operations {
        public Unbounded() {
            super(Queues.unbounded());
        }
    }

    public static final class Bounded extends Operations {
        public Bounded() {
            super(Queues.bounded(CAPACITY));
        }
    }

    public static final class UnboundedSpecification extends Operations {
        public UnboundedSpecification() {
            super(new ArrayDeque<>());
        }
    }

    public static final class BoundedSpecification extends Operations {
        public BoundedSpecification() {
            super(new ArrayBlockingQueue<>(CAPACITY));
        }
    }

    /** Counts up from 1 in each scenario. */
    public static final class Distinct implements ParameterGenerator<Integer> {
        private int latest;

        public Distinct(RandomProvider unusedRandom, String unusedConfiguration) {}

        @Override
        public Integer generate() {
            return ++latest;
        }

        @Override
        public void reset() {
            latest = 0;
        }
    }
}
