package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.HeddleTasks;
import io.heddle.Lane;
import io.heddle.PoolStats;
import io.heddle.Share;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.RequestContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Lane tasks are the pool's like any other: in its queue, its statistics, its size and its shutdown. */
class LanesInThePoolTest extends LaneFixture {
    /** Queues a holder, two followers, and one task each through the pool and the lane, behind a busy worker. */
    private List<Runnable> queueFiveTasks(HeddleExecutor pool, Lane lane) {
        List<Runnable> tasks =
                Stream.of("plain", "a1", "a2", "lane", "a3").map(this::noting).toList();
        pool.execute(tasks.get(0));
        lane.inOrder("a").execute(tasks.get(1));
        lane.inOrder("a").run(tasks.get(2));
        lane.execute(tasks.get(3));
        lane.inOrder("a").execute(tasks.get(4));
        return tasks;
    }

    @ParameterizedTest
    @EnumSource
    void theQueueShowsEveryWaitingTaskThroughAReferenceFromBeforeTheLanes(Mode mode) {
        var pool = pool(options -> options.threads(1));
        BlockingQueue<Runnable> queue = pool.getQueue();
        Lane lane = laneOf(pool, mode);
        occupy(pool);

        List<Runnable> tasks = queueFiveTasks(pool, lane);

        assertThat(queue).isSameAs(pool.getQueue()).isInstanceOf(HeddleQueue.class);
        assertThat(queue).map(HeddleTasks::submitted).containsExactlyElementsOf(tasks);
        assertThat(queue.peek()).isSameAs(tasks.get(0));
        assertThat(queue.contains(tasks.get(0))).isTrue();
        assertThat(pool.getTaskCount() - pool.getCompletedTaskCount()).isEqualTo(6);
    }

    @ParameterizedTest
    @EnumSource
    void tasksCanBeRemovedInEveryWay(Mode mode) throws InterruptedException {
        var pool = pool(options -> options.threads(1));
        Lane lane = laneOf(pool, mode);
        BlockingQueue<Runnable> queue = pool.getQueue();
        Gate gate = occupy(pool);

        List<Runnable> tasks = queueFiveTasks(pool, lane);
        assertThat(Stream.of(queue.poll(), queue.take(), queue.poll(1, HOURS), queue.poll(), queue.poll()))
                .map(HeddleTasks::submitted)
                .containsExactlyInAnyOrderElementsOf(tasks);
        assertThat(queue.poll()).isNull();

        tasks = queueFiveTasks(pool, lane);
        List<Runnable> drained = new ArrayList<>();
        assertThat(queue.drainTo(drained)).isEqualTo(5);
        assertThat(drained).map(HeddleTasks::submitted).containsExactlyElementsOf(tasks);

        queueFiveTasks(pool, lane);
        assertThat(queue.removeIf(task -> true)).isTrue();
        assertThat(queue).isEmpty();

        tasks = queueFiveTasks(pool, lane);
        assertThat(Stream.of(0, 1, 4).map(tasks::get)).allMatch(pool::remove).noneMatch(pool::remove);
        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("lane", "a2");
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatIsTakenOutCanBePutBackWithItsKey(Mode mode) throws InterruptedException {
        var pool = pool(options -> options.threads(2));
        Lane key = laneOf(pool, mode).inOrder("key");
        Gate gate = occupy(key);
        CompletableFuture<Void> future = key.run(NOTHING);

        pool.getQueue().put(pool.getQueue().remove());

        resultOf(pool.submit(NOTHING));
        assertThat(future).isNotDone();
        gate.open();
        resultOf(future);
    }

    @ParameterizedTest
    @EnumSource
    void cancelledPlainFuturesMakeRoom(Mode mode) {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        Lane lane = laneOf(pool, mode);
        occupy(pool);
        pool.submit(NOTHING).cancel(false);

        assertThat(acceptedUntilFull(lane, NOTHING)).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void shutdownRunsTheFollowersAndThenTerminates(Mode mode) {
        var pool = pool(options -> options.threads(3));
        pool.prestartAllCoreThreads();
        Lane key = laneOf(pool, mode).inOrder("key");
        Gate gate = occupy(key);
        Stream.of("1", "2", "3").map(this::noting).forEach(key::execute);

        pool.shutdown();

        assertThatThrownBy(() -> key.execute(NOTHING)).hasMessageContaining("shut down");
        gate.open();
        awaitTermination(pool);
        assertThat(ran).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @CsvSource({"UNSORTED, true", "UNSORTED, false", "SORTED, true", "SORTED, false"})
    void aStopHandsBackEveryTaskInOrder(Mode mode, boolean interrupts) {
        var pool = pool(options -> options.threads(1).taskDecorator(new RequestContext()));
        Lane lane = laneOf(pool, mode);
        Gate gate = occupy(lane.inOrder("a"));
        List<Runnable> tasks = queueFiveTasks(pool, lane);

        List<Runnable> handedBack = interrupts ? pool.shutdownNow() : pool.shutdownAndDrain();

        assertThat(handedBack).map(HeddleTasks::submitted).containsExactlyElementsOf(tasks);
        assertThat((Future<?>) handedBack.get(2)).isCancelled();
        gate.open();
        awaitTermination(pool);
        assertThat(gate.wasInterrupted()).isEqualTo(interrupts);
        assertThat(ran).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UNSORTED, true", "UNSORTED, false", "SORTED, true", "SORTED, false"})
    void whatRanOfAKeyBeforeAStopIsAllThatWasSubmittedBeforeWhatIsHandedBack(Mode mode, boolean interrupts) {
        for (int round = 0; round < 40; round++) {
            var pool = pool(options -> options.threads(3).queueCapacity(Integer.MAX_VALUE));
            Lane key = laneOf(pool, mode).inOrder("key");
            List<Integer> numbers = new ArrayList<>();
            var started = new CountDownLatch(50);
            Caller<Integer> submitter = cleanup.inBackground(() -> {
                for (int accepted = 0; ; accepted++) {
                    int number = accepted;
                    if (catchThrowable(() -> key.execute(() -> numbers.add(number))) != null) {
                        return accepted;
                    }
                    started.countDown();
                }
            });
            await(started);

            List<Runnable> handedBack = interrupts ? pool.shutdownNow() : pool.shutdownAndDrain();

            int accepted = submitter.result();
            awaitTermination(pool);
            handedBack.forEach(Runnable::run);
            assertThat(numbers).isEqualTo(IntStream.range(0, accepted).boxed().toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWaitBehindAKeyIsInTheStatistics(Mode mode) {
        var pool = pool(options -> options.threads(2));
        Lane key = laneOf(pool, mode).inOrder("key");
        PoolStats before = pool.stats();
        Gate gate = occupy(key);
        key.execute(NOTHING);
        long start = System.nanoTime();
        eventually("time passes", () -> System.nanoTime() - start > 50_000_000);

        gate.open();

        awaitIdle(pool);
        PoolStats since = pool.stats().minus(before);
        assertThat(since.completed()).isEqualTo(2);
        assertThat(since.queueWait().orElseThrow().count()).isEqualTo(2);
        assertThat(since.queueWait().orElseThrow().percentile(100)).isGreaterThan(Duration.ofMillis(45));
    }

    @ParameterizedTest
    @EnumSource
    void aSelfSizingPoolGrowsForBlockedKeysAndNotForTheirFollowers(Mode mode) {
        var pool = pool(options -> options.selfSizing(500));
        Lane lane = laneOf(pool, mode);
        Gate gate = cleanup.gate();

        IntStream.range(0, 2_000).forEach(number -> lane.inOrder(number % 20).execute(gate));

        gate.awaitArrivals(20);
        assertThat(pool.getLargestPoolSize()).isEqualTo(20);
    }

    @Test
    void aPoolWithoutLanesSaysWhatToChange() {
        var dropIn = cleanup.manage((HeddleExecutor) HeddleExecutors.newFixedThreadPool(1));
        var overOwnQueue = pool(options -> options.queue(new LinkedBlockingQueue<>()));

        assertThatThrownBy(dropIn::lane)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("HeddleExecutor.builder");
        assertThatThrownBy(overOwnQueue::lane)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("orders", "remove queue(");
    }

    @Test
    void badArgumentsFailAtTheCallAndNameThemselves() {
        Lane lane = pool(options -> {}).lane();
        Map<String, Runnable> calls = Map.ofEntries(
                Map.entry("key must not be null", () -> lane.inOrder(null)),
                Map.entry("tenant's name must not be null", () -> lane.tenant(null)),
                Map.entry("tenant's name must not be blank", () -> lane.tenant(" ")),
                Map.entry("deadline must be positive", () -> lane.deadline(Duration.ZERO)),
                Map.entry("task must not be null", () -> lane.call(null)),
                Map.entry("input must not be null", () -> lane.map(null, 1, element -> element)),
                Map.entry("maxInFlight must be at least 1", () -> lane.map(Stream.of(), 0, element -> element)),
                Map.entry("function must not be null", () -> lane.map(Stream.of(), 1, null)),
                Map.entry("weight must be at least 1", () -> Share.ofWeight(0)),
                Map.entry(
                        "maxThreads must be at least 1", () -> Share.ofWeight(1).withMaxThreads(0)),
                Map.entry(
                        "maxQueued must be at least 0", () -> Share.ofWeight(1).withMaxQueued(-1)),
                Map.entry(
                        "strictPriorityFor must be positive",
                        () -> pool(options -> options.strictPriorityFor(Duration.ZERO))),
                Map.entry(
                        "tenant \"a\" is already set",
                        () -> pool(options ->
                                options.tenant("a", Share.ofWeight(1)).tenant("a", Share.ofWeight(2)))),
                Map.entry(
                        "queue cannot be combined with tenant",
                        () -> pool(options ->
                                options.tenant("a", Share.ofWeight(1)).queue(new HeddleQueue<>()))),
                Map.entry(
                        "otherTenants cannot be combined with queue",
                        () -> pool(options -> options.queue(new HeddleQueue<>()).otherTenants(Share.ofWeight(1)))));

        calls.forEach((message, call) -> assertThatThrownBy(call::run).hasMessageStartingWith(message));
    }

    @ParameterizedTest
    @EnumSource
    void anIteratorRemovesAndALimitedDrainKeepsToItsLimit(Mode mode) {
        var pool = pool(options -> options.threads(1));
        Lane lane = laneOf(pool, mode);
        occupy(pool);
        queueFiveTasks(pool, lane);

        assertThat(pool.getQueue().drainTo(new ArrayList<>(), 2)).isEqualTo(2);
        pool.execute(NOTHING);
        assertThat(pool.getQueue()).hasSize(4);
        for (Iterator<Runnable> entries = pool.getQueue().iterator(); entries.hasNext(); entries.remove()) {
            entries.next();
        }

        assertThat(pool.getQueue().isEmpty()).isTrue();
    }
}
