package io.heddle.internal.queue;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Over a natural-order priority queue, the futures of {@code Comparable} tasks compare as their tasks do. */
class ComparableTasksTest extends PoolFixture {
    private final List<Integer> order = new CopyOnWriteArrayList<>();

    private final class Ranked implements Runnable, Callable<Integer>, Comparable<Ranked> {
        private final int rank;

        Ranked(int rank) {
            this.rank = rank;
        }

        @Override
        public void run() {
            order.add(rank);
        }

        @Override
        public Integer call() {
            run();
            return rank;
        }

        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }
    }

    @ShowsJdkFault
    void theJdkCannotQueueThem() {
        var pool = overAPriorityQueue(Subject.JDK);
        occupy(pool);

        assertThatThrownBy(() -> pool.submit(callable(1))).isInstanceOf(ClassCastException.class);
    }

    @Test
    void tasksFromAllThreeSubmitMethodsRunInTheirOrder() {
        var pool = overAPriorityQueue(Subject.HEDDLE);
        Gate gate = occupy(pool);

        Future<Integer> computed = pool.submit(callable(3));
        Future<String> given = pool.submit(new Ranked(1), "given");
        pool.submit((Runnable) new Ranked(4));
        pool.submit(callable(2));
        gate.open();
        shutDownAndAwait(pool);

        assertThat(order).containsExactly(1, 2, 3, 4);
        assertThat(resultOf(computed)).isEqualTo(3);
        assertThat(resultOf(given)).isEqualTo("given");
    }

    @Test
    void invokeAllRunsThemInTheirOrderAndReturnsThemInTheInputs() {
        var pool = overAPriorityQueue(Subject.HEDDLE);
        Gate gate = occupy(pool);
        var caller = cleanup.inBackground(() -> pool.invokeAll(List.of(callable(3), callable(1), callable(2))));
        eventually(() -> assertThat(pool.getQueue()).hasSize(3));

        gate.open();

        assertThat(caller.result().stream().map(Waits::resultOf)).containsExactly(3, 1, 2);
        assertThat(order).containsExactly(1, 2, 3);
    }

    @Test
    void executedAndSubmittedTasksRunOnceEachInTheirOrder() {
        var built = cleanup.manage(HeddleExecutor.builder("jobs")
                .threads(1)
                .queue(new PriorityBlockingQueue<>())
                .build());
        for (ThreadPoolExecutor pool : List.of(overAPriorityQueue(Subject.HEDDLE), built)) {
            order.clear();
            Gate gate = occupy(pool);
            var random = new Random(1);
            for (int job = 0; job < 200; job++) {
                if (job > 10 && job % 2 == 1) {
                    pool.submit(callable(random.nextInt(1_000)));
                } else {
                    pool.execute(new Ranked(random.nextInt(1_000)));
                }
            }

            gate.open();
            shutDownAndAwait(pool);

            assertThat(order).hasSize(200).isSorted();
        }
    }

    @Test
    void noneIsLostWhileWorkersTakeFromAQueueThatIsBeingMixed() {
        var pool =
                pool(Subject.HEDDLE, 2, 2).queue(new PriorityBlockingQueue<>()).build();
        var submitter =
                cleanup.runInBackground(() -> IntStream.range(0, 2_000).forEach(rank -> pool.submit(callable(rank))));

        IntStream.range(2_000, 4_000).forEach(rank -> pool.execute(new Ranked(rank)));
        submitter.result();
        shutDownAndAwait(pool);

        assertThat(Set.copyOf(order)).hasSize(4_000);
        assertThat(order).hasSize(4_000);
    }

    @Test
    void hooksRemoveAndShutdownNowDealInTheExecutedTaskItself() {
        var hooked = new CopyOnWriteArrayList<Runnable>();
        var pool = pool(Subject.HEDDLE, 1, 1)
                .queue(new PriorityBlockingQueue<>())
                .beforeExecute((thread, task) -> hooked.add(task))
                .build();
        occupy(pool);
        var removed = new Ranked(2);
        var handedBack = new Ranked(3);
        pool.execute(removed);
        pool.execute(handedBack);
        assertThat(pool.getQueue()).containsExactly(removed, handedBack);
        Future<?> future = pool.submit(callable(4));

        assertThat(pool.remove(removed)).isTrue();
        assertThat(pool.shutdownNow().toArray()).containsExactly(handedBack, future);

        var second = pool(Subject.HEDDLE, 1, 1)
                .queue(new PriorityBlockingQueue<>())
                .beforeExecute((thread, task) -> hooked.add(task))
                .build();
        Gate gate = occupy(second);
        second.submit(callable(4));
        second.execute(handedBack);
        gate.open();
        shutDownAndAwait(second);
        assertThat(hooked).contains(handedBack);
    }

    @Test
    void aCancelledFutureKeepsItsPlaceInTheOrder() {
        var pool = overAPriorityQueue(Subject.HEDDLE);
        occupy(pool);
        Future<?> fourth = pool.submit(callable(4));
        Future<?> second = pool.submit(callable(2));
        fourth.cancel(false);
        second.cancel(true);
        Future<?> third = pool.submit(callable(3));
        Future<?> first = pool.submit(callable(1));

        assertThat(pool.shutdownNow().toArray()).containsExactly(first, second, third, fourth);
    }

    @Test
    void aFutureIsRemovedByIdentityThoughAnotherHasTheSameRank() {
        var pool = overAPriorityQueue(Subject.HEDDLE);
        occupy(pool);
        Future<?> kept = pool.submit(callable(1));
        Future<?> removed = pool.submit(callable(1));

        assertThat(pool.remove((Runnable) removed)).isTrue();

        assertThat(pool.getQueue().toArray()).singleElement().isSameAs(kept);
    }

    @OnBothClasses
    void aTaskThatIsNotComparableIsStillRefused(Subject subject) {
        var pool = overAPriorityQueue(subject);
        occupy(pool);

        assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(ClassCastException.class);
        assertThat(pool.getQueue()).isEmpty();
    }

    @OnEveryPool
    void aFirstInFirstOutQueueIgnoresTheirOrder(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);

        IntStream.of(3, 1, 2).forEach(rank -> pool.submit(callable(rank)));
        gate.open();
        shutDownAndAwait(pool);

        assertThat(order).containsExactly(3, 1, 2);
    }

    private Callable<Integer> callable(int rank) {
        return new Ranked(rank);
    }

    private ThreadPoolExecutor overAPriorityQueue(Subject subject) {
        return pool(subject, 1, 1).queue(new PriorityBlockingQueue<>()).build();
    }
}
