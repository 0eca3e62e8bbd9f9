package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Reachability;
import io.heddle.testing.builder.Garbage;
import io.heddle.testing.builder.PoolLog;
import io.heddle.testing.builder.RequestContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaneFutureTest extends LaneFixture {
    /** The ways to end a future from outside that interrupt its task. */
    enum Ending {
        CANCEL,
        OR_TIMEOUT,
        COMPLETE_ON_TIMEOUT,
        COMPLETE,
        COMPLETE_EXCEPTIONALLY;

        void end(CompletableFuture<Void> future) {
            switch (this) {
                case CANCEL -> future.cancel(true);
                case OR_TIMEOUT -> future.orTimeout(1, MILLISECONDS);
                case COMPLETE_ON_TIMEOUT -> future.completeOnTimeout(null, 1, MILLISECONDS);
                case COMPLETE -> future.complete(null);
                case COMPLETE_EXCEPTIONALLY -> future.completeExceptionally(new IOException());
            }
            // Reads any failure.
            resultOf(future.exceptionally(failure -> null));
        }
    }

    @RegisterExtension
    final PoolLog log = new PoolLog();

    private final Queue<Throwable> reported = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @EnumSource
    void endingAFutureInterruptsItsTaskAndNoOther(Ending ending) {
        var pool = pool(options -> options.threads(1));
        Gate gate = cleanup.gate();
        CompletableFuture<Void> future = pool.lane().run(gate);
        CompletableFuture<Boolean> next = pool.lane().call(Thread::interrupted);
        gate.awaitArrival();

        ending.end(future);

        gate.awaitInterrupt();
        assertThat(resultOf(next)).isFalse();
        assertThat(pool.stats().failed()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void endingAFutureFreesItsPlaceBeforeItsDependantsRun(Ending ending) {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        Gate gate = occupy(pool.lane().inOrder("key"));

        for (Lane lane : List.of(
                pool.lane(),
                pool.lane().inOrder("key"),
                pool.lane().priority(1),
                pool.lane().inOrder("key"))) {
            CompletableFuture<Void> future = lane.run(noting("never"));
            CompletableFuture<Integer> queued =
                    future.handle((result, failure) -> pool.getQueue().size());
            ending.end(future);
            assertThat(resultOf(queued)).isZero();
        }

        gate.open();
        awaitIdle(pool);
        assertThat(ran).isEmpty();
    }

    @Test
    void cancellingWithoutAnInterruptLetsTheTaskRunOn() {
        var pool = pool(options -> options.threads(1));
        Gate gate = cleanup.gate();
        CompletableFuture<Void> future = pool.lane().run(gate);
        gate.awaitArrival();

        assertThat(future.cancel(false)).isTrue();

        gate.open();
        awaitIdle(pool);
        assertThat(gate.wasInterrupted()).isFalse();
        assertThat(future).isCancelled();
    }

    @Test
    void aDependantThatBlocksDoesNotDelayTheInterrupt() {
        Gate task = cleanup.gate();
        Gate dependant = cleanup.gate();
        CompletableFuture<Void> future = pool(options -> {}).lane().run(task);
        future.whenComplete((result, failure) -> dependant.run());
        task.awaitArrival();

        cleanup.runInBackground(() -> future.cancel(true));

        task.awaitInterrupt();
    }

    @ParameterizedTest
    @EnumSource
    void cancellingAHundredThousandInAnyOrderEmptiesTheQueue(Mode mode) {
        var pool = pool(options -> options.threads(1).queueCapacity(Integer.MAX_VALUE));
        Lane lane = laneOf(pool, mode);
        occupy(pool);
        List<CompletableFuture<Void>> futures = IntStream.range(0, 100_000)
                .mapToObj(number -> (number % 2 == 0 ? lane : lane.inOrder(number % 9)).run(NOTHING))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(futures, new Random(1));

        futures.forEach(future -> future.cancel(false));

        assertThat(pool.getQueue()).isEmpty();
        assertThat(Reachability.objectsReachableFrom(pool)).hasSizeLessThan(1_000);
    }

    @Test
    void deadlinesEndQueuedTasksEachAtItsOwnTime() {
        var pool = pool(options -> options.threads(1).onFailure(reported::add));
        Gate gate = occupy(pool.lane().inOrder("key"));
        CompletableFuture<Void> patient =
                pool.lane().deadline(Duration.ofDays(1_000_000)).run(noting("patient"));
        Lane hasty = pool.lane().deadline(Duration.ofMillis(10));

        List<CompletableFuture<Void>> futures = List.of(
                hasty.run(noting("never")),
                hasty.inOrder("key").run(noting("never")),
                CompletableFuture.runAsync(noting("never"), hasty));
        hasty.execute(noting("never"));

        futures.forEach(future -> assertThat(failureOf(future))
                .isInstanceOf(TimeoutException.class)
                .hasMessageContaining("10 ms"));
        eventually(() -> assertThat(reported).singleElement().isInstanceOf(TimeoutException.class));
        assertThat(pool.getQueue()).hasSize(1);
        assertThat(pool.stats().expired()).isEqualTo(4);
        gate.open();
        resultOf(patient);
        assertThat(ran).containsExactly("patient");
    }

    @ParameterizedTest
    @CsvSource({"300, 3600000", "3600000, 300"})
    void theShorterOfThePoolsAndTheLanesDeadlineInterruptsATask(long poolMillis, long laneMillis) {
        var pool = pool(options -> options.threads(1).deadline(Duration.ofMillis(poolMillis)));
        pool.prestartAllCoreThreads();
        Gate gate = cleanup.gate();

        CompletableFuture<Void> future =
                pool.lane().deadline(Duration.ofMillis(laneMillis)).run(gate);

        assertThat(failureOf(future)).isInstanceOf(TimeoutException.class).hasMessageContaining("300 ms");
        gate.awaitInterrupt();
        assertThat(pool.stats().overran()).isEqualTo(1);
    }

    @Test
    void plainTasksKeepThePoolsDeadlineOnceItHasLanes() {
        var pool = pool(options -> options.threads(1).deadline(Duration.ofMillis(300)));
        Gate stubborn = cleanup.stubbornGate();
        Future<?> running = pool.submit(stubborn);
        stubborn.awaitArrival();
        Future<?> before = pool.submit(noting("never"));

        CompletableFuture<Void> onLane = pool.lane().priority(1).run(noting("never"));

        Stream.of(running, before, onLane)
                .forEach(future -> assertThat(failureOf(future)).isInstanceOf(TimeoutException.class));
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void anAsyncStageKeepsTheLaneButNotTheKey() {
        var pool = pool(options -> options.threads(2));
        Lane lane = pool.lane().tenant("acme").inOrder("key");
        CompletableFuture<Void> first = lane.run(NOTHING);
        occupy(lane);

        Thread thread = resultOf(first.thenRun(NOTHING).thenApplyAsync(result -> Thread.currentThread()));

        assertThat(threads.alive()).contains(thread);
        eventually(() -> assertThat(pool.stats().tenants().get(0).completed()).isEqualTo(2));
    }

    @Test
    void anAsyncStageGetsAFreshDeadline() {
        var pool = pool(options -> options.threads(2));
        pool.prestartAllCoreThreads();
        Lane lane = pool.lane().deadline(Duration.ofMillis(300));
        CompletableFuture<Void> first = lane.run(NOTHING);
        // By the time that this has timed out, the first task's deadline has passed too.
        failureOf(lane.run(cleanup.gate()));
        Gate gate = cleanup.gate();

        CompletableFuture<Void> stage = first.thenRunAsync(gate);

        gate.awaitInterrupt();
        assertThat(failureOf(stage)).isInstanceOf(TimeoutException.class);
    }

    @Test
    void everyStageHasTheContextInWhichItWasAddedWhoeverCompletesTheOneBefore() throws Exception {
        var context = new RequestContext();
        var pool = pool(options -> options.threads(2).taskDecorator(context));
        Gate gate = cleanup.gate();
        CompletableFuture<Void> first =
                RequestContext.during("alice", () -> pool.lane().run(gate));
        CompletableFuture<List<String>> last = RequestContext.during(
                "alice",
                () -> first.handleAsync((result, failure) -> RequestContext.carried())
                        .thenApplyAsync(earlier -> List.of(
                                earlier.toString(), RequestContext.carried().toString())));

        first.orTimeout(1, MILLISECONDS);

        assertThat(resultOf(last)).containsExactly("[alice]", "[alice]");
        assertThat(context.calls()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noStageHangsAfterARejectionOrAShutdown(boolean decorated) {
        for (RejectedExecutionHandler handler : List.<RejectedExecutionHandler>of(
                new ThreadPoolExecutor.AbortPolicy(), new ThreadPoolExecutor.DiscardPolicy(), (task, pool) -> {})) {
            var pool = pool(options -> {
                options.threads(1).queueCapacity(2).whenFull(handler);
                if (decorated) {
                    options.taskDecorator(new RequestContext());
                }
            });
            CompletableFuture<Void> done = pool.lane().run(NOTHING);
            occupy(pool);
            CompletableFuture<Void> queuedStage = done.thenRunAsync(NOTHING);
            CompletableFuture<Void> afterQueuedTask = pool.lane().run(NOTHING).thenRunAsync(NOTHING);
            CompletableFuture<Void> refused = done.thenComposeAsync(result -> done);

            pool.shutdownNow();

            assertThat(List.of(queuedStage, afterQueuedTask, refused, done.thenRunAsync(NOTHING)))
                    .allMatch(stage -> catchThrowable(() -> stage.getNow(null)) != null);
        }
    }

    @Test
    void aDecoratorThatThrowsOrSkipsFailsTheFuture() {
        var failure = new IllegalStateException("expected");

        assertThat(failureOf(pool(options -> options.taskDecorator(task -> throwing(failure)))
                        .lane()
                        .run(NOTHING)))
                .isSameAs(failure);
        assertThat(failureOf(pool(options -> options.taskDecorator(task -> NOTHING))
                        .lane()
                        .run(NOTHING)))
                .hasMessageContaining("did not run");
    }

    @Test
    void failuresAreCountedAndOnlyTheUnreadOnesAreReported() {
        var pool = pool(options -> options.threads(1).onFailure(reported::add));
        submitFailures(pool);

        Garbage.collectUntil("the unread are reported", () -> reported.size() >= 7);
        Garbage.collect();

        shutDownAndAwait(pool);
        assertThat(reported)
                .map(Throwable::getMessage)
                .containsExactlyInAnyOrder(
                        "dropped",
                        "timed",
                        "inherited",
                        "in a stage",
                        "inherited late",
                        "in a late stage",
                        "in an action");
        assertThat(pool.stats().failed()).isEqualTo(10);
    }

    private void submitFailures(HeddleExecutor pool) {
        Function<String, CompletableFuture<Object>> fails =
                message -> pool.lane().call(failing(new IOException(message)));
        Gate gate = occupy(pool);
        CompletableFuture<Object> joined = fails.apply("joined");
        CompletableFuture<Object> throughStage =
                fails.apply("read from a stage").thenApplyAsync(result -> result);
        CompletableFuture<Void> all = CompletableFuture.allOf(fails.apply("read through allOf"));
        fails.apply("handled").exceptionally(failure -> null);
        fails.apply("seen").whenComplete((result, failure) -> {});
        CompletableFuture<Object> handledLate = fails.apply("handled late");
        pool.lane().call(failing(new IOException("dropped")));
        fails.apply("timed").orTimeout(1, HOURS);
        fails.apply("inherited").thenRun(NOTHING).thenRunAsync(NOTHING);
        pool.lane().run(NOTHING).thenRun(throwing(new IOException("in a stage")));
        CompletableFuture<Void> cancelled = pool.lane().run(NOTHING);
        cancelled.thenRun(NOTHING);
        cancelled.cancel(false);
        CompletableFuture<Object> inheritedLate = fails.apply("inherited late");
        CompletableFuture<Void> succeeded = pool.lane().run(NOTHING);
        gate.open();
        awaitIdle(pool);
        inheritedLate.thenRun(NOTHING);
        succeeded.thenRun(throwing(new IOException("in a late stage")));
        succeeded.whenComplete(
                (result, failure) -> throwing(new IOException("in an action")).run());
        Stream.of(joined, throughStage, all).forEach(LaneFixture::failureOf);
        handledLate.handle((result, failure) -> null);
    }

    @Test
    void aWorkerThatWaitsForALanesFutureInAFullPoolIsRescued() {
        Lane lane = pool(options -> options.threads(1)).lane();

        assertThat(resultOf(lane.call(() -> lane.priority(1).call(() -> "child").get())))
                .isEqualTo("child");
    }

    @Test
    void aWorkerThatRunsAFuturesDependantsIsNotTakenToBeFree() {
        var pool = pool(options -> options.threads(2));
        Gate task = cleanup.gate();
        Gate dependant = cleanup.gate();
        pool.lane().run(task).thenRun(dependant);
        task.open();
        dependant.awaitArrival();

        resultOf(pool.submit(NOTHING));
    }

    @Test
    void tasksThatArriveDuringTheFirstCallOfLaneKeepTheirDeadlines() {
        var pool = pool(options -> options.threads(1)
                .queueCapacity(Integer.MAX_VALUE)
                .deadline(Duration.ofMillis(500))
                .whenFull(new ThreadPoolExecutor.DiscardPolicy())
                .onFailure(failure -> {}));
        Gate stubborn = cleanup.stubbornGate();
        pool.execute(stubborn);
        stubborn.awaitArrival();
        var underWay = new CountDownLatch(5_000);
        Caller<Object> submitter =
                cleanup.runInBackground(() -> IntStream.range(0, 20_000).forEach(number -> {
                    pool.submit(NOTHING);
                    underWay.countDown();
                }));
        await(underWay);

        pool.lane();

        submitter.result();
        eventually("all have expired", pool.getQueue()::isEmpty);
    }

    @Test
    void everyWayToAddAStageIsWatched() {
        assertThat(Stream.of(CompletionStage.class.getMethods())
                        .filter(method -> method.getReturnType() == CompletionStage.class))
                .isNotEmpty()
                .allSatisfy(method -> assertThat(
                                StageAwareFuture.class.getDeclaredMethod(method.getName(), method.getParameterTypes()))
                        .isNotNull());
    }

    @Test
    void aStageMayComeFromAnotherFutureThatIsDone() {
        CompletableFuture<Integer> pending =
                pool(options -> {}).lane().call(cleanup.gate().returning(1));

        assertThat(pending.applyToEither(CompletableFuture.completedFuture(2), first -> first))
                .isCompletedWithValue(2);
    }

    @Test
    void aDeadlineThatInterruptsAFuturesDependantsIsReported() {
        var pool = pool(options -> options.threads(1).onFailure(reported::add));
        Gate first = occupy(pool);
        Gate dependant = cleanup.gate();
        CompletableFuture<Void> future =
                pool.lane().deadline(Duration.ofMillis(300)).run(NOTHING);
        future.thenRun(dependant);

        first.open();

        dependant.awaitInterrupt();
        eventually(() -> assertThat(reported).singleElement().asString().contains("dependants"));
        assertThat(future).isCompletedWithValue(null);
    }

    @Test
    void aFailureThatTheTaskListenerHasHadIsNotUnreadInItsStages() {
        var pool = cleanup.manage(HeddleExecutor.builder(log.poolName())
                .onTaskFailure((task, failure) -> reported.add(failure))
                .build());
        CompletableFuture<Void> stage =
                pool.lane().run(throwing(new IOException("expected"))).thenRunAsync(NOTHING);
        awaitIdle(pool);

        shutDownAndAwait(pool);

        assertThat(reported).hasSize(1);
        assertThat(log.records()).isEmpty();
        assertThat(stage).isCompletedExceptionally();
    }

    @Test
    void aTasksDeadlineDoesNotInterruptTheListenerThatStoresIt() {
        Gate listener = cleanup.gate();
        var pool = pool(options -> options.threads(2).onTaskFailure((task, failure) -> {
            if (failure instanceof IOException) {
                listener.run();
            }
        }));
        pool.prestartAllCoreThreads();
        pool.lane().deadline(Duration.ofMillis(300)).run(throwing(new IOException("expected")));
        listener.awaitArrival();

        // By the time that this has timed out, the first task's deadline is long past.
        failureOf(pool.lane().deadline(Duration.ofMillis(400)).run(cleanup.gate()));

        assertThat(listener.wasInterrupted()).isFalse();
        assertThat(pool.stats().overran()).isEqualTo(1);
    }
}
