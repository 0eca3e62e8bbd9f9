package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each task is counted once as completed, and once as failed if it threw, however it came in. */
class CountsTest extends ObservationFixture {
    @OnEveryFlavour
    void countsAreExactAfterManyThreadsHaveSubmitted(Flavour flavour) {
        var pool = create(flavour, 3);
        Runnable submitter = () -> {
            for (int round = 0; round < 20; round++) {
                execute(pool, 49, NOTHING);
                assertFails(pool.submit(failing(failure)));
            }
        };

        Stream.generate(() -> cleanup.runInBackground(submitter))
                .limit(4)
                .toList()
                .forEach(Caller::result);

        assertCounts(finalStats(pool), 4000, 80, 0);
    }

    @OnEveryFlavour
    void anExecutedTaskThatThrowsFailsOnce(Flavour flavour) {
        var pool = create(flavour, 1);

        List.of(throwing(failure), NOTHING, throwing(failure)).forEach(pool::execute);

        assertCounts(finalStats(pool), 3, 2, 0);
        assertThat(List.of(
                        threads.takeUncaught().thrown(), threads.takeUncaught().thrown()))
                .containsOnly(failure);
    }

    @Test
    void aFailureThatGoesToTheListenerCountsOnce() {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        List<HeddlePool> pools = List.of(
                cleanup.manage(
                        HeddleExecutor.builder("heard").onFailure(heard::add).build()),
                cleanup.manage(HeddleScheduledExecutor.builder("heard")
                        .onFailure(heard::add)
                        .build()));

        for (HeddlePool pool : pools) {
            pool.execute(throwing(failure));
            assertCounts(finalStats(pool), 1, 1, 0);
        }
        assertThat(heard).containsExactly(failure, failure);
    }

    @OnEveryFlavour
    void aFailureInsideASubmittedFutureCounts(Flavour flavour) {
        var pool = create(flavour, 1);

        assertFails(pool.submit(failing(failure)));
        assertFails(pool.submit(throwing(failure)));
        assertFails(pool.submit(throwing(failure), "result"));
        resultOf(pool.submit(NOTHING));

        assertCounts(finalStats(pool), 4, 3, 0);
    }

    @OnEveryFlavour
    void aFailureInsideAUsersFutureTaskCounts(Flavour flavour) {
        var pool = create(flavour, 1);

        pool.execute(new FutureTask<>(failing(failure)));
        pool.execute(new FutureTask<>(NOTHING, "result"));

        assertCounts(finalStats(pool), 2, 1, 0);
    }

    @OnEveryFlavour
    void aFailureThatAForkJoinTaskKeepsToItselfCounts(Flavour flavour) {
        class Quiet extends RecursiveAction implements Runnable {
            @Override
            protected void compute() {
                throw new IllegalStateException("planted");
            }

            @Override
            public void run() {
                quietlyInvoke();
            }
        }
        var pool = create(flavour, 1);

        pool.execute(new Quiet());

        assertCounts(finalStats(pool), 1, 1, 0);
    }

    @OnEveryFlavour
    void aFailureInsideAGuavaFutureCountsOnlyWhereThePoolMayAskIt(Flavour flavour) {
        var pool = create(flavour, 1);
        var listening = MoreExecutors.listeningDecorator(pool);

        assertFails(listening.submit(failing(failure)));
        resultOf(listening.submit(NOTHING));

        assertCounts(finalStats(pool), 2, flavour.isBuilt() ? 1 : 0, 0);
    }

    @Test
    void aGuavaFutureThatFailsWithItsInterruptRestoredCounts() {
        var pool = create(Flavour.BUILT_POOL, 1);

        assertFails(MoreExecutors.listeningDecorator(pool).submit(() -> {
            Thread.currentThread().interrupt();
            throw failure;
        }));

        assertCounts(finalStats(pool), 1, 1, 0);
    }

    @OnEveryFlavour
    void aFailureInACompletionServiceCountsOnce(Flavour flavour) throws InterruptedException {
        var pool = create(flavour, 1);
        var service = new ExecutorCompletionService<String>(pool);

        service.submit(failing(failure));
        service.submit(() -> "result");

        assertFails(service.take());
        assertCounts(finalStats(pool), 2, 1, 0);
    }

    @OnEveryFlavour
    void eachFailureInInvokeAllCountsOnce(Flavour flavour) throws InterruptedException {
        var pool = create(flavour, 2);

        List<Future<String>> futures = pool.invokeAll(List.of(failing(failure), failing(failure), () -> "result"));

        futures.subList(0, 2).forEach(this::assertFails);
        assertCounts(finalStats(pool), 3, 2, 0);
    }

    @OnEveryFlavour
    void eachFailureInInvokeAnyCountsOnce(Flavour flavour) {
        var pool = create(flavour, 2);

        assertThatThrownBy(() -> pool.invokeAny(List.of(failing(failure), failing(failure))))
                .hasCause(failure);

        assertCounts(finalStats(pool), 2, 2, 0);
    }

    @Test
    void aFailureInAFutureFromAnOverriddenNewTaskForCounts() {
        var pool = withPlainFutureTasks();

        assertFails(pool.submit(failing(failure)));

        assertCounts(finalStats(pool), 1, 1, 0);
    }

    @Test
    void aFailureInInvokeAnyCountsWithAnOverriddenNewTaskFor() {
        var pool = withPlainFutureTasks();

        assertThatThrownBy(() -> pool.invokeAny(List.of(failing(failure)))).hasCause(failure);

        assertCounts(finalStats(pool), 1, 1, 0);
    }

    private HeddleExecutor withPlainFutureTasks() {
        return cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, new HeddleQueue<>(), threads) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                return new FutureTask<>(task);
            }
        });
    }

    @OnEveryFlavour
    void aTaskThatThrowsAfterItWasCancelledHasNotFailed(Flavour flavour) {
        var pool = create(flavour, 1);
        Gate gate = cleanup.gate();
        Future<?> future = pool.submit(() -> {
            gate.run();
            throw failure;
        });
        gate.awaitArrival();

        future.cancel(true);

        assertCounts(finalStats(pool), 1, 0, 0);
    }

    @OnEveryScheduler
    void eachRunOfAPeriodicTaskCompletesAndOnlyTheLastFails(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        var runs = new AtomicInteger();

        assertFails(scheduler.scheduleAtFixedRate(
                () -> {
                    if (runs.incrementAndGet() == 3) {
                        throw failure;
                    }
                },
                0,
                1,
                NANOSECONDS));

        assertCounts(finalStats(scheduler), 3, 1, 0);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void eachFailedRunOfASeriesThatContinuesCounts() {
        var failures = new AtomicInteger();
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("continuing")
                .continueAfterFailure()
                .onFailure(thrown -> failures.incrementAndGet())
                .build());

        scheduler.scheduleWithFixedDelay(
                () -> {
                    if (failures.get() < 3) {
                        throw failure;
                    }
                    scheduler.shutdown();
                },
                0,
                1,
                NANOSECONDS);

        awaitTermination(scheduler);
        assertCounts(scheduler.stats(), 4, 3, 0);
    }
}
