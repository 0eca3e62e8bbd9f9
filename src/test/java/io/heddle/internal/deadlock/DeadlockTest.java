package io.heddle.internal.deadlock;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.HeddlePool;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.Reachability;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.PoolLog;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When every worker is blocked and one waits for a queued task of its own pool, that task runs on a spare thread. */
class DeadlockTest extends BothQueuesFixture {
    private static final String DEADLOCK = "deadlock";
    private static final String RESULT = "result";

    @RegisterExtension
    final PoolLog log = new PoolLog();

    @Override
    protected String name() {
        return log.poolName();
    }

    /** The ways in which a task can wait for a subtask without naming a future of the pool. */
    enum IndirectWait {
        JOIN,
        PIPELINE,
        ALL_OF,
        COMPLETED_BY_A_TASK,
        INVOKE_ANY,
        COMPLETION_SERVICE,
        GUAVA;

        String await(ExecutorService pool) throws Exception {
            return switch (this) {
                case JOIN -> CompletableFuture.supplyAsync(() -> RESULT, pool).join();
                case PIPELINE ->
                    CompletableFuture.supplyAsync(() -> "res", pool)
                            .thenApplyAsync(start -> start + "ult", pool)
                            .get();
                case ALL_OF -> {
                    var first = CompletableFuture.supplyAsync(() -> "res", pool);
                    var second = CompletableFuture.supplyAsync(() -> "ult", pool);
                    CompletableFuture.allOf(first, second).join();
                    yield first.join() + second.join();
                }
                case COMPLETED_BY_A_TASK -> {
                    var result = new CompletableFuture<String>();
                    pool.execute(() -> result.complete(RESULT));
                    yield result.join();
                }
                case INVOKE_ANY -> pool.<String>invokeAny(List.of(() -> RESULT, () -> RESULT));
                case COMPLETION_SERVICE -> {
                    var service = new ExecutorCompletionService<String>(pool);
                    service.submit(() -> RESULT);
                    yield service.take().get();
                }
                case GUAVA ->
                    MoreExecutors.listeningDecorator(pool).submit(() -> RESULT).get();
            };
        }
    }

    /** Waits without a limit, and turns the failure that names a deadlock into a word. */
    private String outcomeOf(Future<String> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException failed) {
            assertThat(failed.getCause()).hasMessageContainingAll(name(), "deadlock");
            return DEADLOCK;
        }
    }

    private Callable<String> parent(ExecutorService pool) {
        return () -> outcomeOf(pool.submit(() -> RESULT));
    }

    private String descend(ExecutorService pool, int depth) throws InterruptedException {
        return depth == 0 ? RESULT : outcomeOf(pool.submit(() -> descend(pool, depth - 1)));
    }

    /** Returns once a pool that deadlocks only now has been rescued twice, so that an earlier one has had its time. */
    private void outwaitARescue() {
        for (int round = 0; round < 2; round++) {
            var clock = pool(Kind.POOL, 1);
            assertThat(resultOf(clock.submit(() -> IndirectWait.JOIN.await(clock))))
                    .isEqualTo(RESULT);
        }
    }

    @ShowsJdkFault
    void theJdksWorkerWaitsForEver() {
        var pool = pool(Subject.JDK, 1, 1).build();

        Future<String> parent = pool.submit(parent(pool));

        awaitQueued(pool, 1);
        threads.awaitAllParked();
        assertThat(parent).isNotDone();
    }

    @OnBothKinds
    void theSubtaskRunsOnceAndThePoolReturnsToItsSizeWithOneWarning(Kind kind) {
        var pool = pool(kind, 1);
        var subtask = new Probe();

        for (int round = 0; round < 2; round++) {
            resultOf(pool.submit(() -> pool.submit(subtask).get()));
        }

        awaitCompleted(pool, 4);
        awaitPoolSize(pool, 1);
        assertThat(subtask.runs()).isEqualTo(2);
        eventually(() -> assertThat(log.records()).hasSize(1));
        assertThat(log.records().get(0).getMessage()).contains("deadlock");
    }

    @Test
    void everyIndirectWaitGetsItsResult() {
        List<Future<String>> parents = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            for (IndirectWait wait : IndirectWait.values()) {
                var plain = pool(kind, 1);
                var decorated = pool(kind, 1, options -> options.taskDecorator(task -> () -> task.run()));
                parents.add(plain.submit(() -> wait.await(plain)));
                parents.add(decorated.submit(() -> wait.await(decorated)));
            }
        }

        assertThat(parents).map(Waits::resultOf).containsOnly(RESULT);
    }

    @OnBothKinds
    void aChainOfWaitingTasksRunsToItsEnd(Kind kind) {
        var pool = pool(kind, 3);

        assertThat(resultOf(pool.submit(() -> descend(pool, 20)))).isEqualTo(RESULT);
        awaitPoolSize(pool, 3);
    }

    @Test
    void aPoolThatCanGrowNeedsNoSpare() {
        var pool = pool(options -> options.threads(0, 4));

        assertThat(resultOf(pool.submit(() -> descend(pool, 3)))).isEqualTo(RESULT);
        assertThat(pool.getLargestPoolSize()).isEqualTo(4);
        assertThat(log.records()).isEmpty();
    }

    @Test
    void aChainWithoutEndFailsOnceTheSparesRunOut() {
        var pool = pool(Kind.POOL, 1);

        assertThat(resultOf(pool.submit(() -> descend(pool, Integer.MAX_VALUE))))
                .isEqualTo(DEADLOCK);
        assertThat(pool.getLargestPoolSize()).isLessThan(300);
    }

    @ParameterizedTest
    @EnumSource(names = {"RETURNS_NULL", "START_THROWS"})
    void theSubtaskFailsWithoutRunningIfNoSpareCanStart(FactoryFault fault) {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        pool.prestartCoreThread();
        threads.failWith(fault);

        assertThat(resultOf(pool.submit(parent(pool)))).isEqualTo(DEADLOCK);
        assertThat(acceptedUntilFull(pool, cleanup.gate())).isEqualTo(2);
    }

    @OnBothKinds
    void twoWorkersMayWaitForOneFutureThatNeitherSubmitted(Kind kind) {
        var pool = pool(kind, 2);
        var shared = new CompletableFuture<Future<String>>();
        var bothRunning = new CountDownLatch(2);
        Callable<String> waiter = () -> {
            bothRunning.countDown();
            return outcomeOf(shared.join());
        };
        List<Future<String>> waiters = List.of(pool.submit(waiter), pool.submit(waiter));
        await(bothRunning);

        shared.complete(pool.submit(() -> RESULT));

        assertThat(waiters).map(Waits::resultOf).containsOnly(RESULT);
    }

    @OnBothKinds
    void invokeAllOnTheOnlyWorkerRunsItsTasksOneAtATime(Kind kind) {
        var pool = pool(kind, 1);
        var running = new AtomicInteger();
        Callable<Integer> subtask = () -> {
            try {
                return running.incrementAndGet();
            } finally {
                running.decrementAndGet();
            }
        };

        List<Future<Integer>> futures = resultOf(pool.submit(() -> pool.invokeAll(Collections.nCopies(100, subtask))));

        assertThat(futures).map(Waits::resultOf).hasSize(100).containsOnly(1);
    }

    @OnBothKinds
    void aShrinkThatRetiresTheLastFreeWorkerIsADeadlockToo(Kind kind) {
        var pool = pool(kind, 2);
        Gate running = occupy(pool);
        Future<String> parent = pool.submit(parent(pool));

        ((HeddlePool) pool).resize(1, 1);
        running.open();

        assertThat(resultOf(parent)).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aPoolThatIsShutDownStillTerminates(Kind kind) {
        var pool = pool(kind, 1);

        Future<String> parent = pool.submit(() -> {
            Future<String> subtask = pool.submit(() -> RESULT);
            pool.shutdown();
            return outcomeOf(subtask);
        });

        assertThat(resultOf(parent)).isEqualTo(RESULT);
        awaitTermination(pool);
    }

    @Test
    void aDelayedSubtaskRunsOnceItIsDue() {
        var scheduler = scheduler(options -> options.threads(1));
        var timer = new CompletableFuture<ScheduledFuture<Long>>();

        Future<Long> parent = scheduler.submit(() -> {
            timer.complete(scheduler.schedule(() -> timer.join().getDelay(NANOSECONDS), 300, MILLISECONDS));
            return timer.join().get();
        });

        assertThat(resultOf(parent)).isNotPositive();
    }

    @Test
    void aPeriodicTaskThatTheOnlyWorkerWaitsForGoesOnUntilItEnds() {
        var scheduler = scheduler(options -> options.threads(1).onFailure(ending -> {}));
        var runs = new AtomicInteger();
        Runnable thrice = () -> assertThat(runs.incrementAndGet()).isLessThan(3);

        Future<Throwable> parent =
                scheduler.submit(() -> catchThrowable(scheduler.scheduleAtFixedRate(thrice, 0, 1, MILLISECONDS)::get));

        assertThat(resultOf(parent)).isInstanceOf(ExecutionException.class);
        assertThat(runs).hasValue(3);
    }

    @Test
    void itIsFoundBehindADecoratorAndInAQueueOfYourOwn() {
        needsOneQueue();
        var pool = pool(options ->
                options.threads(1).queue(new LinkedBlockingQueue<>()).taskDecorator(task -> () -> task.run()));

        assertThat(resultOf(pool.submit(parent(pool)))).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aSubtaskThatAnotherThreadIsRunningGivesItsResult(Kind kind) {
        var pool = pool(kind, 1);
        Gate inSubtask = cleanup.gate();

        Future<String> parent = pool.submit(() -> {
            Future<String> subtask = pool.submit(inSubtask.returning(RESULT));
            cleanup.runInBackground((Runnable) subtask);
            inSubtask.awaitArrival();
            return outcomeOf(subtask);
        });
        inSubtask.awaitArrival();
        awaitQueued(pool, 0);
        inSubtask.open();

        assertThat(resultOf(parent)).isEqualTo(RESULT);
    }

    @Test
    void poolsThatWaitForSomethingOutsideKeepTheirLimitAndFailNothing() {
        var outside = new CompletableFuture<String>();
        var other = pool(Kind.POOL, 1);
        Gate latch = occupy(other);
        var queued = new Probe();
        List<ThreadPoolExecutor> pools = new ArrayList<>();
        List<Future<?>> futures = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            List<Function<Executor, Object>> tasks = List.of(
                    pool -> outside.join(),
                    pool -> {
                        CompletableFuture.runAsync(queued, pool);
                        return outside.join();
                    },
                    pool -> {
                        pool.execute(queued);
                        latch.run();
                        return RESULT;
                    },
                    pool -> {
                        pool.execute(queued);
                        return catchThrowable(other.submit(NOTHING)::get);
                    });
            for (Function<Executor, Object> task : tasks) {
                var pool = pool(kind, 1);
                pools.add(pool);
                futures.add(pool.submit(() -> task.apply(pool)));
                futures.add(pool.submit(queued));
            }
        }

        outwaitARescue();

        assertThat(queued.runs()).isZero();
        assertThat(pools).map(ThreadPoolExecutor::getLargestPoolSize).containsOnly(1);
        outside.complete(RESULT);
        latch.open();
        futures.forEach(Waits::resultOf);
    }

    @Test
    void aTaskGetsOneSpareAtATimeAndNoneWhileAnotherWorkerRuns() {
        var blockedSubtasks = pool(Kind.POOL, 1);
        Gate gate = cleanup.gate();
        Future<?> parent = blockedSubtasks.submit(() -> CompletableFuture.allOf(
                        CompletableFuture.runAsync(gate, blockedSubtasks),
                        CompletableFuture.runAsync(gate, blockedSubtasks))
                .join());
        var stillRunning = pool(Kind.POOL, 2);
        var end = new CountDownLatch(1);
        stillRunning.submit(() -> end.await(1, HOURS));
        Future<String> patient = stillRunning.submit(parent(stillRunning));

        outwaitARescue();

        gate.awaitArrivals(1);
        assertThat(stillRunning.getLargestPoolSize()).isEqualTo(2);
        gate.open();
        end.countDown();
        resultOf(parent);
        assertThat(resultOf(patient)).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aTimedGetIsNoDeadlock(Kind kind) {
        var pool = pool(kind, 1);

        Future<Future<String>> parent = pool.submit(() -> {
            Future<String> subtask = pool.submit(() -> RESULT);
            assertThatThrownBy(() -> subtask.get(250, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            return subtask;
        });

        assertThat(resultOf(resultOf(parent))).isEqualTo(RESULT);
    }

    @OnBothKinds
    void aFloodOfParentsAlwaysEnds(Kind kind) throws InterruptedException {
        var pool = pool(kind, 3);

        List<Future<String>> parents = pool.invokeAll(Collections.nCopies(200, parent(pool)));

        assertThat(parents).map(Waits::resultOf).hasSize(200).containsOnly(RESULT);
    }

    @Test
    void aLongTaskDoesNotKeepANoteOfEverySubtask() {
        var pool = pool(Kind.POOL, 2);
        Gate gate = cleanup.gate();
        var ran = new Semaphore(0);
        Runnable subtask = ran::release;

        pool.execute(() -> {
            for (int round = 0; round < 2_000; round++) {
                pool.execute(subtask);
                ran.acquireUninterruptibly();
            }
            gate.run();
        });
        gate.awaitArrival();

        assertThat(Reachability.objectsReachableFrom(pool))
                .filteredOn(WeakReference.class::isInstance)
                .hasSizeBetween(1, 200);
    }

    @Test
    void aSpareThreadDoesNotCountAsFree() {
        var pool = pool(options -> options.threads(1));
        Gate child = cleanup.gate();
        pool.submit(() -> pool.submit(child).get());
        child.awaitArrival();
        pool.resize(8, 8);

        resultOf(pool.submit(NOTHING));
    }
}
