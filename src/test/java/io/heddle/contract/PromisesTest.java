package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What Heddle promises of every pool. The JDK's keeps these promises too, outside its known faults. */
class PromisesTest extends PoolFixture {
    @OnEveryPool
    void everyTaskHasExactlyOneFateWhenSubmissionRacesRemovalAndShutdown(Subject subject) {
        for (int round = 0; round < 12; round++) {
            var pool = pool(subject, 2, 4).capacity(16).keepAliveMillis(0).build();
            pool.prestartAllCoreThreads();
            List<Probe> tasks = Stream.generate(Probe::new).limit(600).toList();
            var underWay = new CountDownLatch(200);
            var first = cleanup.inBackground(() -> submitAndRemove(pool, tasks.subList(0, 300), underWay));
            var second = cleanup.inBackground(() -> submitAndRemove(pool, tasks.subList(300, 600), underWay));
            await(underWay);

            List<Runnable> notRun = new ArrayList<>();
            if (round % 2 == 0) {
                pool.shutdown();
            } else {
                notRun.addAll(pool.shutdownNow());
            }
            notRun.addAll(first.result());
            notRun.addAll(second.result());
            awaitTermination(pool);

            // Running each one that came back brings every task to one run, unless it had two fates or none.
            notRun.forEach(Runnable::run);
            assertThat(tasks).allMatch(task -> task.runs() == 1);
            assertThat(pool.getCompletedTaskCount()).isEqualTo(tasks.size() - notRun.size());
        }
    }

    /** Returns the tasks that were rejected or removed. */
    private static List<Runnable> submitAndRemove(ThreadPoolExecutor pool, List<Probe> tasks, CountDownLatch progress) {
        List<Runnable> notRun = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            Probe task = tasks.get(i);
            try {
                pool.execute(task);
                if (i % 3 == 0 && pool.remove(task)) {
                    notRun.add(task);
                }
            } catch (RejectedExecutionException e) {
                notRun.add(task);
            }
            progress.countDown();
        }
        return notRun;
    }

    @OnEveryPool
    void aBurstOfBlockingTasksReachesEveryFreeWorker(Subject subject) {
        var pool = pool(subject, 8, 8).build();
        pool.prestartAllCoreThreads();

        for (int round = 0; round < 50; round++) {
            var allRunning = new CountDownLatch(8);
            List<Future<?>> futures = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                futures.add(pool.submit(() -> {
                    allRunning.countDown();
                    await(allRunning);
                }));
            }
            futures.forEach(Waits::resultOf);
        }

        awaitCompleted(pool, 8 * 50);
    }

    @OnEveryPool
    void aTaskThatABlockedWorkerSubmittedIsTakenByAnother(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        pool.prestartAllCoreThreads();

        for (int round = 0; round < 200; round++) {
            Future<Boolean> ranElsewhere = pool.submit(
                    () -> !resultOf(pool.submit(Thread::currentThread)).equals(Thread.currentThread()));

            assertThat(resultOf(ranElsewhere)).isTrue();
        }
    }

    @OnEveryPool
    void aTaskSubmittedAsTheLastWorkerRetiresIsNotStranded(Subject subject) {
        var pool = pool(subject, 0, 1).keepAliveMillis(0).build();

        for (int round = 0; round < 200; round++) {
            assertThat(resultOf(pool.submit(NOTHING, round))).isEqualTo(round);
        }
    }

    @OnEveryPool
    void aFixedPoolOfOneRunsEachProducersTasksInOrder(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        List<List<Integer>> orders = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

        orders.stream()
                .map(order -> cleanup.runInBackground(
                        () -> IntStream.range(0, 3_000).forEach(number -> pool.execute(() -> order.add(number)))))
                .toList()
                .forEach(Caller::result);
        shutDownAndAwait(pool);

        assertThat(orders).allSatisfy(order -> assertThat(order).hasSize(3_000).isSorted());
    }

    @OnEveryPool
    void idleCoreWorkersWaitWithoutATimeout(Subject subject) {
        var pool = pool(subject, 4, 4).keepAliveMillis(1).build();

        flood(pool);

        eventually(() -> assertThat(threads.made()).extracting(Thread::getState).containsOnly(Thread.State.WAITING));
    }

    @OnEveryPool
    void idleWorkersThatMayTimeOutNeitherSpinNorPoll(Subject subject) {
        var pool = pool(subject, 4, 4).build();
        pool.allowCoreThreadTimeOut(true);

        flood(pool);

        eventually(() -> {
            long before = workersCpuNanos();
            assertThat(Waits.diesWithin(Duration.ofMillis(50), threads.made().get(0)))
                    .isFalse();
            assertThat(workersCpuNanos())
                    .as("CPU time of idle workers")
                    .isPositive()
                    .isEqualTo(before);
        });
    }

    /** A smoke test on plain fields; the stress tests look for reorderings in earnest. */
    @OnEveryPool
    void plainWritesTravelFromSubmitterToTaskAndBack(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        int[] plain = new int[1];

        for (int round = 0; round < 1_000; round++) {
            plain[0]++;
            resultOf(pool.submit(() -> plain[0]++));
        }
        pool.execute(() -> plain[0]++);
        shutDownAndAwait(pool);

        assertThat(plain[0]).isEqualTo(2_001);
    }

    private static void flood(ThreadPoolExecutor pool) {
        IntStream.range(0, 2_000).forEach(i -> pool.execute(NOTHING));
        awaitCompleted(pool, 2_000);
    }

    private long workersCpuNanos() {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        return threads.made().stream()
                .mapToLong(thread -> bean.getThreadCpuTime(thread.getId()))
                .sum();
    }
}
