package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Decorator;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeoutException;

/** {@code execute} and {@code submit} are schedules with no delay, and the bulk methods are built on them. */
class SubmissionTest extends SchedulerFixture {
    private final IOException failure = new IOException("planted: the task fails");

    @OnBothClasses
    void eachFormGivesItsResult(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        var task = new Probe();

        assertThat(resultOf(scheduler.submit(task))).isNull();
        assertThat(resultOf(scheduler.submit(task, "given"))).isEqualTo("given");
        assertThat(resultOf(scheduler.submit(() -> "computed"))).isEqualTo("computed");
        assertThat(resultOf(scheduler.schedule(task, 1, MILLISECONDS))).isNull();
        assertThat(resultOf(scheduler.schedule(() -> "later", 1, MILLISECONDS))).isEqualTo("later");
        assertThat(task.runs()).isEqualTo(3);
    }

    @OnBothClasses
    void immediateTasksAreScheduledFuturesThatAreAlreadyDue(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        occupy(scheduler);

        List<Future<?>> futures = submitEveryWay(scheduler);

        assertThat(queued(scheduler)).hasSize(4).containsAll(futures).allSatisfy(entry -> {
            var timer = (RunnableScheduledFuture<?>) entry;
            assertThat(timer.getDelay(NANOSECONDS)).isNotPositive();
            assertThat(timer.isPeriodic()).isFalse();
        });
    }

    @OnBothClasses
    void immediateTasksAreDecorated(Subject subject) {
        var scheduler = scheduler(subject, 1).decorated(true).build();
        occupy(scheduler);

        List<Future<?>> futures = submitEveryWay(scheduler);

        assertThat(queued(scheduler)).hasSize(4).containsAll(futures).hasOnlyElementsOfType(Decorator.class);
    }

    @OnBothClasses
    void immediateTasksGoThroughTheOverridableSchedule(Subject subject) throws Exception {
        List<Long> delays = new ArrayList<>();
        var scheduler = scheduler(subject, 1).onSchedule(delays::add).build();

        submitEveryWay(scheduler);
        scheduler.invokeAll(List.of(() -> 1));
        scheduler.invokeAny(List.of(() -> 1));

        assertThat(delays).hasSize(6).containsOnly(0L);
    }

    @OnBothClasses
    void theOverridesSeeTheVeryTaskGivenToExecute(Subject subject) {
        List<Object> seen = new ArrayList<>();
        var scheduler = scheduler(subject, 1)
                .wrapInSchedule(task -> {
                    seen.add(task);
                    return task;
                })
                .decorateTask((task, future) -> {
                    seen.add(task);
                    return future;
                })
                .build();

        scheduler.execute(NOTHING);

        assertThat(seen).containsExactly(NOTHING, NOTHING);
    }

    @OnBothClasses
    void theExceptionOfAnExecutedTaskIsKeptInItsFuture(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        scheduler.execute(throwing(failure));
        var entry = (Future<?>) scheduler.getQueue().element();

        gate.open();

        assertThatThrownBy(() -> resultOf(entry))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
        if (subject.isHeddle()) {
            assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        }
    }

    @OnBothClasses
    void theExceptionOfASubmittedOrScheduledTaskGoesOnlyToItsFuture(Subject subject) {
        var scheduler = scheduler(subject, 1).build();

        List<Future<?>> futures = List.of(
                scheduler.submit(throwing(failure)),
                scheduler.submit(throwing(failure), "result"),
                scheduler.submit(failing(failure)),
                scheduler.schedule(throwing(failure), 0, SECONDS),
                scheduler.schedule(failing(failure), 1, MILLISECONDS));
        shutDownAndAwait(scheduler);

        assertThat(futures)
                .allSatisfy(future -> assertThatThrownBy(future::get).cause().isSameAs(failure));
        assertThat(threads.uncaught()).isEmpty();
    }

    @OnBothClasses
    void aFutureTellsItsDelayAndWhetherItIsPeriodic(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        for (Form form : Form.values()) {
            var timer = (RunnableScheduledFuture<?>) form.schedule(scheduler, NOTHING, 150, MINUTES);

            assertThat(timer.getDelay(HOURS)).isEqualTo(2);
            assertThat(timer.getDelay(MINUTES)).isBetween(149L, 150L);
            assertThat(timer.isPeriodic()).isEqualTo(form.isPeriodic());
            assertThatThrownBy(() -> timer.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        }
    }

    @OnBothClasses
    @SuppressWarnings("SelfComparison")
    void futuresCompareByDeadlineWithThoseOfEitherClass(Subject subject) {
        var timer = scheduler(subject, 1).build().schedule(NOTHING, 2, HOURS);

        assertThat(timer.compareTo(timer)).isZero();
        for (Subject other : List.of(JDK, HEDDLE)) {
            var scheduler = scheduler(other, 1).build();
            assertThat(timer.compareTo(scheduler.schedule(NOTHING, 1, HOURS))).isPositive();
            assertThat(timer.compareTo(scheduler.schedule(NOTHING, 3, HOURS))).isNegative();
        }
    }

    @OnBothClasses
    void invokeAllReturnsEveryFutureDoneInInputOrder(Subject subject) throws Exception {
        var scheduler = scheduler(subject, 2).build();

        List<Future<Integer>> futures = scheduler.invokeAll(List.of(() -> 1, failing(failure), () -> 3));

        assertThat(futures).hasSize(3).allMatch(Future::isDone);
        assertThat(futures.get(0).get()).isOne();
        assertThatThrownBy(futures.get(1)::get).cause().isSameAs(failure);
        assertThat(futures.get(2).get()).isEqualTo(3);
        assertThat(scheduler.invokeAll(List.of())).isEmpty();
    }

    @OnBothClasses
    void aTimeoutCancelsWhatTheBulkMethodsHaveNotFinished(Subject subject) throws Exception {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        var task = new Probe();
        List<Callable<Object>> tasks = List.of(Executors.callable(task), Executors.callable(task));

        assertThat(scheduler.invokeAll(tasks, 2, MILLISECONDS)).hasSize(2).allMatch(Future::isCancelled);
        assertThatThrownBy(() -> scheduler.invokeAny(tasks, 2, MILLISECONDS)).isInstanceOf(TimeoutException.class);

        gate.open();
        shutDownAndAwait(scheduler);
        assertThat(task.runs()).isZero();
    }

    @OnBothClasses
    void invokeAnyReturnsASuccessAndInterruptsTheLosers(Subject subject) throws Exception {
        var scheduler = scheduler(subject, 2).build();
        Gate loser = cleanup.gate();
        Callable<String> winner = () -> {
            loser.awaitArrival();
            return "winner";
        };

        assertThat(scheduler.invokeAny(List.of(failing(failure), loser.returning("loser"), winner)))
                .isEqualTo("winner");

        loser.awaitInterrupt();
    }

    @OnBothClasses
    void invokeAnyFailsWhenEveryTaskFails(Subject subject) {
        var scheduler = scheduler(subject, 1).build();

        assertThatThrownBy(() -> scheduler.invokeAny(List.of(failing(failure), failing(failure))))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
    }

    @OnBothClasses
    void aCompletionServicePublishesResults(Subject subject) throws Exception {
        var service =
                new ExecutorCompletionService<String>(scheduler(subject, 1).build());

        Future<String> future = service.submit(() -> "result");

        assertThat(service.take()).isSameAs(future);
        assertThat(future.get()).isEqualTo("result");
    }

    private static List<Future<?>> submitEveryWay(ExecutorService scheduler) {
        scheduler.execute(NOTHING);
        return List.of(scheduler.submit(NOTHING), scheduler.submit(NOTHING, "result"), scheduler.submit(() -> 1));
    }
}
