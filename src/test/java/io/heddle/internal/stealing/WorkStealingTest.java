package io.heddle.internal.stealing;

import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.Share;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.ManualClock;
import io.heddle.testing.Probe;
import io.heddle.testing.Waits;
import io.heddle.testing.builder.BuilderFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to a work-stealing pool. The subclasses of {@code BothQueuesFixture} hold it to every other promise. */
class WorkStealingTest extends BuilderFixture {
    private HeddleExecutor stealing(Consumer<HeddleExecutorBuilder> options) {
        return pool(options.andThen(HeddleExecutorBuilder::workStealing));
    }

    /** Has a new worker submit the tasks, and then stay at the returned gate. */
    private Gate submitFromABlockedWorker(HeddleExecutor pool, List<? extends Runnable> tasks) {
        Gate gate = cleanup.gate();
        pool.execute(() -> {
            tasks.forEach(pool::execute);
            gate.run();
        });
        gate.awaitArrival();
        return gate;
    }

    private static List<Probe> probes(int count) {
        return Stream.generate(Probe::new).limit(count).toList();
    }

    /** Starts a task that resubmits itself until the pool is shut down. */
    private static void startLoop(HeddleExecutor pool, Runnable step) {
        pool.execute(new Runnable() {
            @Override
            public void run() {
                step.run();
                try {
                    pool.execute(this);
                } catch (RejectedExecutionException shutDown) {
                    // The test is over.
                }
            }
        });
    }

    @Test
    void aWorkerRunsWhatItHasSubmittedBeforeOlderTasksFromOutside() {
        var queue = new StealingQueue(100, 4, new ManualClock(0));
        WorkQueue.Taker worker = queue.newTaker();
        List<Probe> tasks = probes(3);
        cleanup.runInBackground(() -> tasks.subList(0, 2).forEach(queue::offer)).result();

        List<Runnable> taken = cleanup.inBackground(() -> {
                    Runnable first = worker.take();
                    queue.offer(tasks.get(2));
                    return List.of(first, worker.pollNow(), worker.pollNow());
                })
                .result();

        assertThat(taken).containsExactly(tasks.get(0), tasks.get(2), tasks.get(1));
    }

    @Test
    void theTasksOfOneOutsideThreadStartInOrder() {
        var pool = stealing(options -> options.threads(1));
        List<Integer> order = new CopyOnWriteArrayList<>();

        IntStream.range(0, 2_000).forEach(number -> pool.execute(() -> order.add(number)));

        shutDownAndAwait(pool);
        assertThat(order).hasSize(2_000).isSorted();
    }

    /** With 100 threads, some workers have no queue of their own. */
    @ParameterizedTest
    @ValueSource(ints = {2, 8, 100})
    void eachOfAChainOfBlockedWorkersHasItsTaskStolen(int size) {
        var pool = stealing(options -> options.threads(size));
        Gate gate = cleanup.gate();
        var left = new AtomicInteger(size);

        pool.execute(new Runnable() {
            @Override
            public void run() {
                if (left.decrementAndGet() > 0) {
                    pool.execute(this);
                }
                gate.run();
            }
        });

        gate.awaitArrivals(size);
        assertThat(pool.getPoolSize()).isEqualTo(size);
    }

    @Test
    void aBurstBesideOneSleepingWorkerGrowsThePool() {
        var pool = stealing(options -> options.threads(16));
        resultOf(pool.submit(() -> "warm"));
        threads.alive().forEach(Waits::awaitParked);

        occupy(pool, 16);

        assertThat(pool.getActiveCount()).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "2, 100", "4, 3"})
    void tasksThatResubmitThemselvesStarveNoOutsideTask(int size, int loops) {
        var pool = stealing(options -> options.threads(size));
        var looping = new CountDownLatch(1_000);
        pool.execute(() -> IntStream.range(0, loops).forEach(loop -> startLoop(pool, looping::countDown)));
        await(looping);

        var done = new CountDownLatch(2_000);

        atOnce(10, () -> {
            Collections.<Runnable>nCopies(200, done::countDown).forEach(pool::execute);
            return null;
        });

        await(done);
    }

    @Test
    void norDoTheyStarveEachOther() {
        var pool = stealing(options -> options.threads(1));
        List<CountDownLatch> steps =
                Stream.generate(() -> new CountDownLatch(1_000)).limit(200).toList();

        pool.execute(() -> steps.forEach(latch -> startLoop(pool, latch::countDown)));

        steps.forEach(Waits::await);
    }

    @Test
    void norTheTasksOfABlockedWorker() {
        var pool = stealing(options -> options.threads(2));
        Gate otherWorker = occupy(pool);
        var done = new CountDownLatch(3);
        startLoop(pool, () -> {});
        pool.execute(() -> {
            Collections.<Runnable>nCopies(3, done::countDown).forEach(pool::execute);
            otherWorker.open();
            cleanup.gate().run();
        });

        await(done);
    }

    /** Each step submits two tasks, so the worker goes on with the newest, and the queue never gets short. */
    @Test
    void newTasksThatNeverEndDoNotStarveOldOnesInTheSameQueue() {
        var pool = stealing(options -> options.threads(1));
        var old = new CountDownLatch(100);
        Runnable[] step = {null};
        step[0] = () -> {
            if (old.getCount() > 0) {
                pool.execute(step[0]);
                pool.execute(() -> {});
            }
        };

        pool.execute(() -> {
            Collections.<Runnable>nCopies(100, old::countDown).forEach(pool::execute);
            pool.execute(step[0]);
        });

        await(old);
    }

    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "4, false", "4, true"})
    void aTreeOfTasksFitsInACapacityFarBelowItsWidth(int size, boolean leavesHaveFollowUps) {
        var pool = stealing(options -> options.threads(size).queueCapacity(2_000));
        var leaves = new CountDownLatch(1 << 18);

        split(pool, 18, leavesHaveFollowUps ? () -> pool.execute(leaves::countDown) : leaves::countDown);

        await(leaves);
        assertThat(pool.stats().rejected()).isZero();
    }

    private static void split(Executor pool, int levels, Runnable leaf) {
        if (levels == 0) {
            leaf.run();
            return;
        }
        pool.execute(() -> split(pool, levels - 1, leaf));
        pool.execute(() -> split(pool, levels - 1, leaf));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 100, 5_000})
    void workersAndOutsidersTogetherGetExactlyTheCapacity(int capacity) {
        var pool = stealing(options -> options.threads(3).queueCapacity(capacity));
        var start = new CountDownLatch(1);
        var arrived = new CountDownLatch(3);
        var accepted = new AtomicInteger();
        Gate gate = cleanup.gate();
        for (int worker = 0; worker < 3; worker++) {
            pool.execute(() -> {
                arrived.countDown();
                await(start);
                accepted.addAndGet(acceptedUntilFull(pool, () -> {}));
                gate.run();
            });
        }
        await(arrived);

        atOnce(5, () -> {
            start.countDown();
            return accepted.addAndGet(acceptedUntilFull(pool, () -> {}));
        });

        gate.awaitArrivals(3);
        assertThat(accepted).hasValue(capacity);
        assertThat(pool.getQueue()).hasSize(capacity);
        assertThat(pool.stats().queueSize()).isEqualTo(capacity);
        assertThat(pool.getQueue().remainingCapacity()).isZero();
    }

    @Test
    void theTasksOfEveryQueueCanBeSeenRemovedAndHandedBack() {
        var pool = stealing(options -> options.threads(1));
        List<Probe> own = probes(3);
        List<Probe> outside = probes(3);
        submitFromABlockedWorker(pool, own);
        outside.forEach(
                task -> cleanup.runInBackground(() -> pool.execute(task)).result());

        assertThat(pool.getQueue()).containsAll(own).containsAll(outside).hasSize(6);
        assertThat(pool.stats().oldestWait()).isPresent();
        assertThat(pool.remove(own.get(1))).isTrue();
        assertThat(pool.remove(own.get(1))).isFalse();
        assertThat(pool.getQueue().removeIf(task -> task == outside.get(1))).isTrue();

        assertThat(pool.shutdownNow())
                .containsExactlyInAnyOrder(own.get(0), own.get(2), outside.get(0), outside.get(2));
        awaitTermination(pool);
    }

    @Test
    void theHeadOfTheQueueIsTheTaskThatHasWaitedLongest() {
        var clock = new ManualClock(0);
        var queue = new StealingQueue(100, 4, clock);
        BlockingQueue<Runnable> view = new StealingWorkQueue(queue).view();
        List<Probe> tasks = probes(20);
        for (Probe task : tasks) {
            clock.advance(Duration.ofSeconds(1));
            cleanup.runInBackground(() -> view.add(task)).result();
        }

        assertThat(view.peek()).isSameAs(tasks.get(0));
        assertThat(Stream.generate(view::poll).limit(20)).containsExactlyElementsOf(tasks);
        assertThat(view.poll()).isNull();
    }

    @Test
    void aThreadCanWaitAtTheQueueForRoomOrForATask() throws InterruptedException {
        var pool = stealing(options -> options.threads(1).queueCapacity(1));
        occupy(pool);
        BlockingQueue<Runnable> queue = pool.getQueue();
        List<Probe> tasks = probes(2);
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
        queue.put(tasks.get(0));
        assertThat(queue.offer(tasks.get(1), 1, MILLISECONDS)).isFalse();

        Caller<Object> waiter = cleanup.inBackground(() -> queue.offer(tasks.get(1), 1, HOURS));

        assertThat(List.of(queue.take(), queue.take())).isEqualTo(tasks);
        assertThat(waiter.result()).isEqualTo(true);
    }

    @Test
    void aTaskExpiresInABlockedWorkersQueue() {
        var pool = stealing(
                options -> options.threads(1).deadline(Duration.ofMillis(200)).onFailure(failure -> {}));
        var inner = new CompletableFuture<Future<?>>();
        var release = new Semaphore(0);

        pool.execute(() -> {
            inner.complete(pool.submit(() -> "never"));
            release.acquireUninterruptibly();
        });

        assertThatThrownBy(() -> resultOf(inner).get()).hasCauseInstanceOf(TimeoutException.class);
        release.release();
        eventually(() -> assertThat(pool.stats().expired()).isEqualTo(1));
    }

    @Test
    void workersThatComeAndGoReuseTheirQueues() throws InterruptedException {
        var queue = new StealingQueue(100);
        for (int round = 0; round < 1_000; round++) {
            WorkQueue.Taker worker = queue.newTaker();
            assertThat(worker.poll(0)).isNull();
            worker.close();
        }

        assertThat(queue.lists()).hasSize(1);
    }

    @Test
    void theBuilderNamesEachClash() {
        Map<String, Consumer<HeddleExecutorBuilder>> options = Map.of(
                "queue", builder -> builder.queue(new LinkedBlockingQueue<>()),
                "tenant", builder -> builder.tenant("acme", Share.ofWeight(1)),
                "otherTenants", builder -> builder.otherTenants(Share.ofWeight(1)),
                "strictPriorityFor", builder -> builder.strictPriorityFor(AN_HOUR));
        Consumer<HeddleExecutorBuilder> steal = HeddleExecutorBuilder::workStealing;

        options.forEach((name, option) -> {
            for (var both : List.of(option.andThen(steal), steal.andThen(option))) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> pool(both))
                        .withMessageContainingAll(name, "workStealing", "cannot be combined");
            }
        });
        assertThatThrownBy(stealing(builder -> {})::lane)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("orders", "workStealing", "lane()");
    }

    /** Stealing passes over a lone task, and always ends at the queue that has the backlog. */
    @Test
    void aBacklogOfTasksWithFollowUpsDoesNotStarveALoneTask() throws InterruptedException {
        var clock = new ManualClock(0);
        var queue = new StealingQueue(1_000, 4, clock);
        Runnable outside = new Probe();
        Runnable followUp = new Probe();
        Runnable lone = new Probe();
        cleanup.runInBackground(() -> Collections.nCopies(100, outside).forEach(queue::offer))
                .result();
        WorkQueue.Taker busyWorker = becomeWorker(queue);
        SegmentList<Runnable> busyQueue = queue.lists().get(1);
        cleanup.inBackground(() -> becomeWorker(queue) != null && queue.offer(lone))
                .result();

        List<Runnable> taken = cleanup.inBackground(() -> {
                    WorkQueue.Taker worker = becomeWorker(queue);
                    List<Runnable> tasks = new ArrayList<>();
                    for (int step = 0; step < 10; step++) {
                        clock.advance(Duration.ofMillis(1));
                        busyQueue.append(followUp, null);
                        tasks.add(worker.pollNow());
                        busyQueue.poll();
                    }
                    return tasks;
                })
                .result();

        assertThat(taken).contains(lone);
        busyWorker.close();
    }

    private static WorkQueue.Taker becomeWorker(StealingQueue queue) throws InterruptedException {
        WorkQueue.Taker worker = queue.newTaker();
        worker.take();
        return worker;
    }

    @Test
    void aTaskThatATargetRefusesStaysQueued() {
        var pool = stealing(options -> options.threads(1));
        var task = new Probe();
        Gate gate = submitFromABlockedWorker(pool, List.of(task));

        assertThatThrownBy(() -> pool.getQueue().drainTo(List.of())).isInstanceOf(UnsupportedOperationException.class);

        assertThat(pool.getQueue()).containsExactly(task);
        gate.open();
        awaitCompleted(pool, 2);
    }

    @Test
    void oneFailedThreadStartDoesNotEndTheGrowthForABurst() {
        var starts = new AtomicInteger();
        var pool = cleanup.manage(HeddleExecutor.builder(name())
                .threads(8)
                .workStealing()
                .threadFactory(worker -> starts.incrementAndGet() == 3 ? null : threads.newThread(worker))
                .build());
        pool.prestartCoreThread();
        pool.prestartCoreThread();
        threads.alive().forEach(Waits::awaitParked);

        occupy(pool, 8);

        assertThat(starts).hasValue(9);
    }

    @Test
    void aPoolThatPredictsWaitsStartsSlowTasksInTheOrderOfArrival() throws InterruptedException {
        var clock = new ManualClock(0);
        var queue = new StealingQueue(1_000, 4, clock);
        queue.keepRoughlyInOrder();
        cleanup.runInBackground(() -> queue.offer(new Probe())).result();
        WorkQueue.Taker worker = becomeWorker(queue);
        List<Probe> tasks = probes(120);
        for (int index = 0; index < tasks.size(); index++) {
            Probe task = tasks.get(index);
            clock.advance(Duration.ofMillis(1));
            if (index % 10 < 7) {
                queue.offer(task);
            } else {
                cleanup.runInBackground(() -> queue.offer(task)).result();
            }
        }

        for (Probe task : tasks) {
            clock.advance(Duration.ofMillis(1));
            assertThat(worker.pollNow()).isSameAs(task);
        }
    }

    @Test
    void theQueueOfAPoolThatWasNeverUsedIsEmpty() {
        HeddleExecutor pool = stealing(options -> {});
        pool.purge();

        assertThat(pool.getQueue().iterator()).isExhausted();
        assertThat(pool.getQueue().removeIf(any -> true)).isFalse();
    }
}
