package io.heddle.internal.pool;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import io.heddle.HeddleTasks;
import io.heddle.ShutdownReport;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.Reachability;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.Origin;
import io.heddle.testing.builder.RequestContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountableStopTest extends BothQueuesFixture {
    private final Map<Object, Throwable> failed = new ConcurrentHashMap<>();

    @ParameterizedTest
    @EnumSource
    void aReportLeadsToEveryTaskThatWasSubmitted(Origin origin) {
        var pool = origin.create(2, threads, cleanup);
        Gate gate = cleanup.gate();
        Callable<String> runningCall = gate.returning("running");
        pool.execute(gate);
        pool.submit(runningCall);
        gate.awaitArrivals(2);
        Runnable executed = new Probe();
        Runnable submitted = new Probe();
        Callable<String> call = () -> "queued";
        Supplier<String> supplier = () -> "queued";
        pool.execute(executed);
        pool.submit(submitted);
        pool.submit(call);
        CompletableFuture.supplyAsync(supplier, pool);

        ShutdownReport report = ((HeddlePool) pool).shutdownGracefully(Duration.ZERO);

        assertThat(report.interrupted()).map(HeddleTasks::submitted).containsExactlyInAnyOrder(gate, runningCall);
        assertThat(report.neverRan())
                .map(HeddleTasks::submitted)
                .containsExactlyInAnyOrder(executed, submitted, call, supplier);
    }

    @OnBothKinds
    void aDecoratorDoesNotHideTheTask(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(new RequestContext()));
        Gate gate = occupy(pool);
        Runnable submitted = new Probe();
        Callable<String> call = () -> "queued";
        pool.submit(submitted);
        pool.submit(call);

        ShutdownReport report = ((HeddlePool) pool).shutdownGracefully(Duration.ZERO);

        assertThat(report.interrupted()).map(HeddleTasks::submitted).containsExactly(gate);
        assertThat(report.neverRan()).map(HeddleTasks::submitted).containsExactlyInAnyOrder(submitted, call);
    }

    @Test
    void norDoesALaneADeadlineACompletionServiceOrInvokeAny() {
        needsOneQueue();
        var pool = pool(options -> options.threads(1).deadline(AN_HOUR));
        Gate gate = cleanup.gate();
        pool.lane().inOrder("key").run(gate);
        gate.awaitArrival();
        List<Callable<String>> calls = List.of(() -> "lane", () -> "service", () -> "any");
        pool.lane().inOrder("key").call(calls.get(0));
        new ExecutorCompletionService<String>(pool).submit(calls.get(1));
        cleanup.inBackground(() -> pool.invokeAny(calls.subList(2, 3)));
        awaitQueued(pool, 3);

        ShutdownReport report = pool.shutdownGracefully(Duration.ZERO);

        assertThat(report.interrupted()).map(HeddleTasks::submitted).containsExactly(gate);
        assertThat(report.neverRan()).map(HeddleTasks::submitted).containsExactlyElementsOf(calls);
    }

    @Test
    void everyTaskHasFinishedOrIsListedWhenAFloodIsStopped() {
        for (int round = 0; round < 30; round++) {
            var pool = pool(options -> options.threads(4));
            List<Probe> tasks = Stream.generate(Probe::new).limit(5_000).toList();
            tasks.forEach(pool::execute);

            ShutdownReport report = pool.shutdownGracefully(Duration.ZERO);

            assertThat(report.interrupted()).hasSizeLessThanOrEqualTo(4).allMatch(task -> ((Probe) task).runs() == 1);
            assertThat(report.neverRan())
                    .isEqualTo(tasks.stream().filter(task -> task.runs() == 0).toList());
        }
    }

    @Test
    void aFinishedFutureDoesNotKeepItsTask() {
        var task = new Probe();
        Future<?> future = pool(options -> {}).submit(task);

        resultOf(future);

        eventually(() -> assertThat(Reachability.objectsReachableFrom(future)).doesNotContain(task));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shutdownAndDrainHandsBackTheBacklogAndLetsRunningTasksFinish(boolean fromBuilder) {
        var pool = fromBuilder
                ? pool(options -> options.threads(1))
                : cleanup.manage((HeddleExecutor) HeddleExecutors.newFixedThreadPool(1, threads));
        Gate gate = occupy(pool);
        var executed = new Probe();
        pool.execute(executed);
        Future<?> future = pool.submit(NOTHING);

        assertThat(pool.shutdownAndDrain()).containsExactly(executed, (Runnable) future);

        assertThat(future.isCancelled()).isEqualTo(fromBuilder);
        assertThat(pool.isTerminating()).isTrue();
        gate.open();
        awaitTermination(pool);
        assertThat(gate.wasInterrupted()).isFalse();
        assertThat(executed.runs()).isZero();
    }

    @OnBothKinds
    void theTaskListenerGetsEachFailedTaskAsItWasSubmitted(Kind kind) {
        var pool = pool(kind, 1, options -> options.onTaskFailure(failed::put).taskDecorator(new RequestContext()));
        var failure = new IOException("expected");
        Runnable executed = throwing(failure);
        Runnable submitted = throwing(failure);
        Callable<Object> call = failing(failure);

        pool.execute(executed);
        pool.submit(submitted);
        pool.submit(call);
        pool.submit(NOTHING);

        shutDownAndAwait(pool);
        assertThat(failed).isEqualTo(Map.of(executed, failure, submitted, failure, call, failure));
    }

    @Test
    void itGetsAPeriodicTask() {
        Runnable periodic = throwing(new IOException("expected"));

        scheduler(options -> options.onTaskFailure(failed::put)).scheduleAtFixedRate(periodic, 0, 1, HOURS);

        eventually(() -> assertThat(failed).containsOnlyKeys(periodic));
    }

    @Test
    void itGetsLaneTasksAndTimeouts() {
        needsOneQueue();
        var pool = pool(
                options -> options.threads(1).deadline(Duration.ofMillis(300)).onTaskFailure(failed::put));
        Callable<Object> throwsOnLane = failing(new IOException("expected"));
        pool.lane().call(throwsOnLane);
        Gate overruns = cleanup.stubbornGate();
        pool.execute(overruns);
        overruns.awaitArrival();
        List<Runnable> expire = List.of(new Probe(), new Probe());

        pool.submit(expire.get(0));
        pool.lane().priority(1).run(expire.get(1));

        eventually(() -> assertThat(failed).containsOnlyKeys(throwsOnLane, overruns, expire.get(0), expire.get(1)));
        assertThat(failed.remove(throwsOnLane)).hasMessage("expected");
        assertThat(failed.values()).allMatch(TimeoutException.class::isInstance);
    }

    @Test
    void theTwoListenersClash() {
        assertThatIllegalStateException()
                .isThrownBy(
                        () -> pool(options -> options.onFailure(failure -> {}).onTaskFailure(failed::put)))
                .withMessage("onTaskFailure cannot be combined with onFailure");
    }
}
