package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitPoolSize;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A pool takes exactly as many tasks as its maximum and its capacity add up to, whatever happened before. */
class AdmissionCountTest extends BothQueuesFixture {
    /** The ways in which queued tasks leave without running. */
    enum Departure {
        REMOVE,
        REMOVE_FROM_THE_QUEUE,
        CANCEL,
        PURGE,
        DRAIN,
        CLEAR,
        POLL,
        TAKE,
        ITERATOR,
        REMOVE_IF;

        void empty(ThreadPoolExecutor pool) throws InterruptedException {
            BlockingQueue<Runnable> queue = pool.getQueue();
            List<Runnable> tasks = List.copyOf(queue);
            switch (this) {
                case REMOVE -> tasks.forEach(pool::remove);
                case REMOVE_FROM_THE_QUEUE -> tasks.forEach(queue::remove);
                case CANCEL -> tasks.forEach(task -> ((Future<?>) task).cancel(false));
                case PURGE -> {
                    CANCEL.empty(pool);
                    pool.purge();
                }
                case DRAIN -> queue.drainTo(new ArrayList<>());
                case CLEAR -> queue.clear();
                case POLL -> tasks.forEach(task -> queue.poll());
                case TAKE -> {
                    while (!queue.isEmpty()) {
                        queue.take();
                    }
                }
                case ITERATOR -> {
                    for (Iterator<Runnable> each = queue.iterator(); each.hasNext(); ) {
                        each.next();
                        each.remove();
                    }
                }
                case REMOVE_IF -> queue.removeIf(task -> true);
            }
        }
    }

    private void assertThatItTakesExactly(int tasks, ThreadPoolExecutor pool) {
        Gate gate = cleanup.gate();
        assertThat(acceptedUntilFull(pool, gate)).isEqualTo(tasks);
        gate.awaitArrivals(pool.getMaximumPoolSize());
        gate.open();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 0", "0, 1, 1", "0, 3, 0", "1, 4, 2", "2, 2, 1500"})
    void concurrentSubmittersGetExactlyThatManyIn(int core, int max, int capacity) {
        var pool = pool(options -> options.threads(core, max).queueCapacity(capacity));

        for (int round = 1; round <= 10; round++) {
            Gate gate = cleanup.gate();

            List<Integer> accepted = atOnce(3, () -> acceptedUntilFull(pool, gate));

            assertThat(accepted.stream().mapToInt(Integer::intValue).sum()).isEqualTo(max + capacity);
            gate.awaitArrivals(max);
            assertThat(pool.getQueue().size()).isEqualTo(capacity);
            gate.open();
            awaitCompleted(pool, (long) round * (max + capacity));
        }
    }

    @ParameterizedTest
    @EnumSource
    void tasksThatLeaveTheQueueGiveTheirRoomBackOnce(Departure departure) throws InterruptedException {
        var pool = pool(options -> options.threads(2).queueCapacity(3));
        Gate gate = occupy(pool, 2);
        IntStream.range(0, 3).forEach(number -> pool.submit(NOTHING));

        departure.empty(pool);

        assertThat(acceptedUntilFull(pool, NOTHING)).isEqualTo(3);
        gate.open();
        awaitCompleted(pool, 5);
        pool.resize(2, 2, 0);
        assertThatItTakesExactly(2, pool);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CANCEL")
    void tasksThatLeftTheQueueAreNoReasonToGrow(Departure departure) throws InterruptedException {
        var pool = pool(options -> options.threads(1));
        Gate gate = occupy(pool);
        IntStream.range(0, 3).forEach(number -> pool.submit(NOTHING));
        departure.empty(pool);
        gate.open();
        awaitCompleted(pool, 1);
        pool.resize(1, 8);

        occupy(pool, 2);

        assertThat(threads.made()).hasSize(2);
    }

    @Test
    void theCountSurvivesWorkersThatRetire() {
        var pool = pool(options -> options.threads(0, 3).queueCapacity(0).keepAlive(Duration.ZERO));

        for (int round = 0; round < 3; round++) {
            assertThatItTakesExactly(3, pool);
            awaitPoolSize(pool, 0);
        }
    }

    @Test
    void theCountSurvivesAWorkerThatDies() {
        var pool = pool(options -> options.threads(2).queueCapacity(0));
        pool.execute(throwing(new IllegalStateException("planted: the task fails")));
        threads.takeUncaught();

        assertThatItTakesExactly(2, pool);
    }

    @Test
    void theCountSurvivesATaskThatIsCancelledWhileItRuns() {
        var pool = pool(options -> options.threads(2).queueCapacity(0));
        Gate gate = cleanup.stubbornGate();
        Future<?> running = pool.submit(gate);
        gate.awaitArrival();

        running.cancel(true);
        Gate other = occupy(pool);
        assertThat(acceptedUntilFull(pool, NOTHING)).isZero();

        gate.open();
        other.open();
        awaitCompleted(pool, 2);
        assertThatItTakesExactly(2, pool);
    }

    @Test
    void theCountSurvivesTasksThatWerePutStraightIntoTheQueue() {
        var pool = pool(options -> options.threads(2).queueCapacity(2));
        pool.prestartAllCoreThreads();
        pool.getQueue().addAll(List.of(NOTHING, NOTHING));
        awaitCompleted(pool, 2);
        pool.resize(2, 2, 0);

        assertThatItTakesExactly(2, pool);
    }
}
