package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool grows to its maximum before any task waits, and shrinks again when it can. */
class GrowFirstTest extends BothQueuesFixture {
    @ShowsJdkFault
    void theJdkLetsTasksWaitWhileItCouldGrow() {
        var pool = pool(Subject.JDK, 1, 4).capacity(100).build();
        occupy(pool);

        pool.execute(NOTHING);

        assertThat(pool.getPoolSize()).isOne();
        assertThat(pool.getQueue()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4})
    void eachBlockingTaskAddsAThreadUpToTheMaximumAndOnlyThenDoTasksWait(int core) {
        var pool = pool(options -> options.threads(core, 4));

        for (int size = 1; size <= 4; size++) {
            occupy(pool);
            assertThat(pool.getPoolSize()).isEqualTo(size);
        }
        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
        assertThat(threads.made()).hasSize(4);
    }

    @Test
    void theQueueDoesNotRefuseOffersToMakeThePoolGrow() {
        var pool = pool(options -> options.threads(1, 4).queueCapacity(2));

        assertThat(pool.getQueue().offer(NOTHING)).isTrue();
        assertThat(pool.getQueue().remainingCapacity()).isOne();
    }

    @Test
    void waitingTasksRunInOrderOfSubmission() {
        var pool = pool(options -> options.threads(0, 1));
        List<Integer> order = new CopyOnWriteArrayList<>();

        IntStream.range(0, 100).forEach(number -> pool.execute(() -> order.add(number)));
        shutDownAndAwait(pool);

        assertThat(order).hasSize(100).isSorted();
    }

    @Test
    void noTaskOfConcurrentSubmittersWaitsWhileThePoolCouldGrow() {
        for (int round = 0; round < 20; round++) {
            var pool = pool(options -> options.threads(0, 16));
            Gate gate = cleanup.gate();

            atOnce(4, () -> List.of(pool.submit(gate), pool.submit(gate)));

            gate.awaitArrivals(8);
            assertThat(pool.getPoolSize()).isEqualTo(8);
            pool.shutdownNow();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void noTaskWaitsWhenItsSubmissionRacesARetirement(int capacity) {
        var pool = pool(options -> options.threads(0, 2).queueCapacity(capacity).keepAlive(Duration.ofNanos(1)));
        occupy(pool);

        for (int round = 0; round < 500; round++) {
            int sent = round;
            assertThat(resultOf(pool.submit(() -> sent))).isEqualTo(sent);
            // Moves the next submission through the steps of the retirement.
            for (int spin = 0; spin < round * 4; spin++) {
                Thread.onSpinWait();
            }
        }
    }

    @Test
    void tasksThatNeedEachOtherMeetWhileThreadsComeAndGo() {
        var pool = pool(options -> options.threads(0, 3).keepAlive(Duration.ZERO));

        for (int round = 0; round < 150; round++) {
            var meeting = new CyclicBarrier(3);
            Callable<Integer> meet = meeting::await;
            List<Future<Integer>> futures = List.of(pool.submit(meet), pool.submit(meet), pool.submit(meet));

            assertThat(futures).map(Waits::resultOf).containsExactlyInAnyOrder(0, 1, 2);
        }
    }

    @Test
    void spareThreadsRetireWhileATrickleGoesOn() {
        var pool = pool(options -> options.threads(1, 4).keepAlive(Duration.ofMillis(50)));
        occupy(pool, 4).open();

        eventually(() -> {
            resultOf(pool.submit(NOTHING));
            assertThat(pool.getPoolSize()).isOne();
        });
    }

    @Test
    void thePoolShrinksToItsCoreAndGrowsAgain() {
        var pool = pool(options -> options.threads(2, 4).keepAlive(Duration.ofMillis(1)));
        occupy(pool, 4).open();
        awaitCompleted(pool, 4);
        awaitPoolSize(pool, 2);

        occupy(pool, 4);

        assertThat(threads.made()).hasSize(6);
    }

    @Test
    void aTaskThatAHandlerQueuesFindsAThreadToo() {
        var pool = pool(options -> options.threads(1).queueCapacity(0).whenFull((task, full) -> {
            ((HeddleExecutor) full).resize(1, 2, 1);
            full.getQueue().add(task);
        }));
        occupy(pool);

        assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
    }
}
