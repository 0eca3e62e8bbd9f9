package io.heddle.internal.selfsizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.PoolStats;
import io.heddle.Rejections;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.SegmentWorkQueue;
import io.heddle.testing.Gate;
import io.heddle.testing.Tasks;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.PoolLog;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real pool that sizes itself. How well it chooses is for the simulation and the benchmarks to show. */
class SelfSizingTest extends BothQueuesFixture {
    @RegisterExtension
    final PoolLog log = new PoolLog();

    @Override
    protected String name() {
        return log.poolName();
    }

    private static Runnable meeting(CountDownLatch all) {
        return () -> {
            all.countDown();
            await(all);
        };
    }

    private boolean hasController() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().startsWith("self-sizing-of-" + name()));
    }

    @Test
    void aHundredTasksThatWaitForEachOtherAllRun() {
        var pool = pool(options -> options.selfSizing(200));
        var all = new CountDownLatch(100);

        IntStream.range(0, 100).forEach(task -> pool.execute(meeting(all)));

        awaitCompleted(pool, 100);
        assertThat(threads.uncaught()).isEmpty();
        assertThat(pool.stats().largestThreads()).isBetween(100, 200);
    }

    @Test
    void soDoTheyAfterAShutdown() {
        var pool = pool(options -> options.selfSizing(200));
        var all = new CountDownLatch(50);
        IntStream.range(0, 50).forEach(task -> pool.execute(meeting(all)));

        shutDownAndAwait(pool);

        assertThat(all.getCount()).isZero();
    }

    @Test
    void aChainOfSubtasksMakesThePoolGrowAndIsNoDeadlock() {
        var pool = pool(options -> options.selfSizing(100));

        assertThat(resultOf(pool.submit(() -> depth(pool, 40)))).isEqualTo(40);
        assertThat(log.records()).isEmpty();
    }

    private static int depth(ExecutorService pool, int levels) throws Exception {
        return levels == 0 ? 0 : 1 + pool.submit(() -> depth(pool, levels - 1)).get();
    }

    @Test
    void itStopsAtItsMaximumUntilThatIsRaisedAndSaysWhy() {
        var pool = pool(options -> options.selfSizing(70));
        Gate gate = cleanup.gate();
        IntStream.range(0, 90).forEach(task -> pool.execute(gate));
        gate.awaitArrivals(70);
        eventually(() -> assertThat(pool.stats().chosenThreads()).hasValue(70));
        assertThat(pool.getQueue()).hasSize(20);

        pool.resize(1, 90);

        eventually(() -> assertThat(pool.getActiveCount()).isEqualTo(90));
        eventually(() ->
                assertThat(pool.stats().toString()).containsPattern("chosen size 90. (A burst|Tasks were waiting)"));
    }

    @Test
    void newBoundsHoldAtOnce() {
        var pool = pool(options -> options.selfSizing(300));

        pool.resize(280, 290);
        assertThat(pool.stats().chosenThreads().getAsInt()).isBetween(280, 290);
        pool.resize(0, 1);

        assertThat(pool.stats().chosenThreads()).hasValue(1);
        assertThat(pool.stats().sizingReason()).isPresent();
    }

    @Test
    void itAcceptsAsManyTasksAsAPoolOfItsMaximum() {
        var pool = pool(options -> options.selfSizing(40).queueCapacity(5));

        assertThat(acceptedUntilFull(pool, cleanup.gate())).isEqualTo(45);
    }

    @Test
    void onlyAPoolWithWorkToJudgeHasAController() {
        var pool = pool(options -> options.selfSizing(4));
        resultOf(pool.submit(NOTHING));
        assertThat(hasController()).isFalse();
        Gate gate = occupy(pool, 4);
        assertThat(hasController()).isTrue();

        gate.open();

        eventually("the controller ends", () -> !hasController());
    }

    @Test
    void anyOtherPoolHasNoChosenSize() {
        PoolStats stats = pool(options -> options.threads(3)).stats();

        assertThat(stats.chosenThreads()).isEmpty();
        assertThat(stats.sizingReason()).isEmpty();
    }

    @Test
    void everyTaskRunsOnceWhileTheSizeKeepsChanging() {
        var pool = pool(options -> options.selfSizing(0, 64)
                .keepAlive(Duration.ofMillis(1))
                .queueCapacity(200)
                .whenFull(Rejections.blockFor(AN_HOUR)));
        var runs = new AtomicIntegerArray(20_000);
        var next = new AtomicInteger();

        atOnce(4, () -> {
            for (int task = next.getAndIncrement(); task < runs.length(); task = next.getAndIncrement()) {
                int number = task;
                pool.execute(() -> {
                    LockSupport.parkNanos(number / 5_000 % 2 * 1_000_000L);
                    runs.incrementAndGet(number);
                });
            }
            return null;
        });

        awaitCompleted(pool, runs.length());
        assertThat(IntStream.range(0, runs.length()).map(runs::get)).containsOnly(1);
    }

    @Test
    void aBurstThatWillGetItsThreadsIsNotForecastToWait() {
        var state = new PoolState();
        var segments = new SegmentQueue<Runnable>(1_000);
        var work = new PendingWork(state, new SegmentWorkQueue(segments, segments, 0));
        var sizing = new SelfSizing(state, work, Limits.of(1, 60, 1, TimeUnit.MINUTES), segments, 2);

        segments.addAll(Collections.nCopies(59, Tasks.NOTHING));
        assertThat(sizing.tasksAhead()).isZero();

        sizing.welcomeBurstsAfter(Long.MAX_VALUE);
        assertThat(sizing.tasksAhead()).isEqualTo(58);
        sizing.welcomeBurstsAfter(TimeUnit.HOURS.toNanos(1));
        assertThat(sizing.tasksAhead()).isEqualTo(58);

        sizing.welcomeBurstsAfter(1);
        long start = System.nanoTime();
        while (System.nanoTime() == start) {
            Thread.onSpinWait();
        }
        assertThat(sizing.tasksAhead()).isZero();
    }

    @Test
    void aRejectionNamesTheChosenSize() {
        var pool = pool(options -> options.selfSizing(1).queueCapacity(0));
        occupy(pool);

        assertThatThrownBy(() -> pool.execute(Tasks.NOTHING)).hasMessageContaining("chosen 1, maximum 1");
    }
}
