package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.Rejections;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Submitters that wait for room get it in the order in which they came, and keep to their own time limits. */
class BlockForOrderTest extends BothQueuesFixture {
    private final List<Integer> order = new CopyOnWriteArrayList<>();

    private ThreadPoolExecutor blockingPool() {
        return pool(options -> options.threads(1).queueCapacity(0).whenFull(Rejections.blockFor(AN_HOUR)));
    }

    private Caller<Object> blockedSubmitter(Executor pool, Runnable task) {
        Caller<Object> caller = cleanup.runInBackground(() -> pool.execute(task));
        eventually("the submitter is in line", () -> {
            Object blocker = LockSupport.getBlocker(caller.thread());
            return blocker instanceof BlockedSubmitters;
        });
        return caller;
    }

    @Test
    void theyGetInInOrderEvenIfOneLeavesTheLine() {
        var pool = blockingPool();
        Gate gate = occupy(pool);
        List<Caller<Object>> line = IntStream.range(0, 16)
                .mapToObj(number -> blockedSubmitter(pool, () -> order.add(number)))
                .toList();
        line.get(7).thread().interrupt();
        assertThat(line.get(7).thrown()).isInstanceOf(RejectedExecutionException.class);

        gate.open();

        awaitCompleted(pool, 16);
        assertThat(order).isSorted().hasSize(15);
    }

    @Test
    void onlyTheFirstInLineTriesAgainAndANewcomerDoesNotTryAtAll() {
        needsOneQueue();
        var offers = new CopyOnWriteArrayList<Thread>();
        var queue = new LinkedBlockingQueue<Runnable>(1) {
            @Override
            public boolean offer(Runnable task) {
                offers.add(Thread.currentThread());
                return super.offer(task);
            }
        };
        var pool = pool(options -> options.threads(1).queue(queue).whenFull(Rejections.blockFor(AN_HOUR)));
        saturate(pool);
        Thread first = blockedSubmitter(pool, NOTHING).thread();
        // Its pauses double from 50 microseconds, so by now it has waited for some milliseconds.
        eventually(() -> assertThat(Collections.frequency(offers, first)).isGreaterThan(9));
        offers.clear();

        IntStream.range(0, 8).forEach(number -> blockedSubmitter(pool, NOTHING));

        eventually(() -> assertThat(offers).hasSizeGreaterThan(2));
        assertThat(offers).containsOnly(first);
    }

    @Test
    void aTimedInvokeAllReturnsAtItsOwnLimit() throws InterruptedException {
        var pool = blockingPool();
        occupy(pool);

        List<Future<Integer>> futures = pool.invokeAll(List.of(() -> 1, () -> 2), 20, MILLISECONDS);

        assertThat(futures).hasSize(2).allMatch(Future::isCancelled);
    }

    @Test
    void aTimedInvokeAnyTimesOutAtItsOwnLimit() {
        var pool = blockingPool();
        occupy(pool);

        assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1, () -> 2), 20, MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void aShorterWaitForRoomStillRejects() {
        var pool = pool(
                options -> options.threads(1).queueCapacity(0).whenFull(Rejections.blockFor(Duration.ofMillis(1))));
        occupy(pool);

        assertThatThrownBy(() -> pool.invokeAll(List.of(() -> 1), 1, HOURS))
                .isInstanceOf(RejectedExecutionException.class);
    }
}
