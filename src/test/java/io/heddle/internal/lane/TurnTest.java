package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import io.heddle.testing.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Backlogs of tiny keyed tasks, of which a worker runs several in a row. */
class TurnTest extends LaneFixture {
    private static final int BACKLOG = 100_000;

    private final AtomicInteger count = new AtomicInteger();

    private void addBacklog(Lane key) {
        Runnable tiny = count::incrementAndGet;
        for (int task = 0; task < BACKLOG; task++) {
            key.execute(tiny);
        }
    }

    private HeddleExecutor unbounded(int threads) {
        return pool(options -> options.threads(0, threads).queueCapacity(Integer.MAX_VALUE));
    }

    @Test
    void aTaskWaitsForOneTurnOfAKeyAtMost() {
        var pool = unbounded(1);
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(key);
        addBacklog(key);
        var countsAtTheOthersTurns = new ArrayList<Integer>();
        pool.execute(new Runnable() {
            @Override
            public void run() {
                countsAtTheOthersTurns.add(count.get());
                if (count.get() < BACKLOG) {
                    pool.execute(this);
                }
            }
        });

        gate.open();

        awaitIdle(pool);
        for (int turn = 1; turn < countsAtTheOthersTurns.size(); turn++) {
            assertThat(countsAtTheOthersTurns.get(turn) - countsAtTheOthersTurns.get(turn - 1))
                    .isBetween(1, TurnLength.MOST_TASKS);
        }
        assertThat(countsAtTheOthersTurns).endsWith(BACKLOG);
    }

    @Test
    void slowTasksAfterTinyOnesSoonTakeTurnsAgain() {
        var pool = unbounded(1);
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(key);
        addBacklog(key);
        key.execute(() -> pool.execute(noting("other")));
        for (int task = 0; task < TurnLength.MOST_TASKS; task++) {
            key.execute(() -> {
                long start = System.nanoTime();
                while (System.nanoTime() - start < 100_000) {
                    Thread.onSpinWait();
                }
                ran.add("slow");
            });
        }

        gate.open();

        awaitIdle(pool);
        assertThat(ran.indexOf("other")).isBetween(0, TurnLength.TASKS_PER_READING);
    }

    @Test
    void inTheMiddleOfATurnTheCountsAreExactAndThePoolGrowsForAnotherTask() {
        var pool = unbounded(2);
        Lane key = pool.lane().inOrder("key");
        Gate first = occupy(key);
        addBacklog(key);
        Gate middle = cleanup.gate();
        key.execute(middle);
        addBacklog(key);

        first.open();
        middle.awaitArrival();

        assertThat(pool.getQueue().size()).isEqualTo(BACKLOG);
        assertThat(pool.getQueue().toArray()).hasSize(BACKLOG);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(1 + BACKLOG);
        assertThat(pool.getPoolSize()).isEqualTo(1);
        resultOf(pool.submit(NOTHING));
        assertThat(pool.shutdownAndDrain()).hasSize(BACKLOG);
    }

    @Test
    void theRoomThatATurnHasMadeCanBeFilledExactly() {
        var pool = pool(options -> options.threads(1).queueCapacity(10_000));
        Lane key = pool.lane().inOrder("key");
        Gate first = occupy(key);
        IntStream.range(1, 10_000).forEach(task -> key.execute(NOTHING));
        Gate last = cleanup.gate();
        key.execute(last);

        first.open();
        last.awaitArrival();

        assertThat(acceptedUntilFull(key, NOTHING)).isEqualTo(10_000);
    }

    @Test
    void aWaitForALaterTaskOfTheKeyIsADeadlockInTheMiddleOfATurnToo() {
        var pool = unbounded(2);
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(key);
        addBacklog(key);
        var thrown = new CompletableFuture<Throwable>();
        key.execute(() -> thrown.complete(catchThrowable(() -> key.run(NOTHING).join())));

        gate.open();

        assertThat(resultOf(thrown)).hasMessageContaining("deadlock");
    }

    @Test
    void aStopHandsBackExactlyTheTasksThatDidNotRun() {
        var pool = unbounded(2);
        Lane key = pool.lane().inOrder("key");
        Gate gate = occupy(key);
        var isUnderWay = new CountDownLatch(1_000);
        var outOfOrder = new AtomicInteger();
        List<Runnable> tasks = IntStream.range(0, BACKLOG)
                .<Runnable>mapToObj(number -> () -> {
                    outOfOrder.addAndGet(count.getAndIncrement() == number ? 0 : 1);
                    isUnderWay.countDown();
                })
                .toList();
        tasks.forEach(key::execute);

        gate.open();
        await(isUnderWay);
        List<Runnable> handedBack = pool.shutdownAndDrain();

        awaitTermination(pool);
        assertThat(outOfOrder).hasValue(0);
        assertThat(handedBack).isEqualTo(tasks.subList(count.get(), BACKLOG));
    }
}
