package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.scheduling.support.PeriodicTrigger;

class TaskSchedulerTest extends ContextFixture {
    private static final Duration TICK = Duration.ofMillis(1);

    @ParameterizedTest
    @EnumSource
    void decoratesEveryKindOfSubmission(Kind kind) throws Exception {
        var scheduler = start(kind.newScheduler());
        scheduler.setTaskDecorator(new Tenant());
        Tenant.CURRENT.set("acme");

        for (Consumer<Runnable> submission : List.<Consumer<Runnable>>of(
                scheduler::execute,
                task -> scheduler.submit(task),
                task -> scheduler.schedule(task, Instant.now().plus(TICK)))) {
            var ran = new CompletableFuture<Sighting>();
            submission.accept(Sighting.into(ran));
            assertThat(kind.ran(ran.get()).tenant()).isEqualTo("acme");
        }
        assertThat(kind.ran(scheduler.submit(Sighting::here).get()).tenant()).isEqualTo("acme");
    }

    @ParameterizedTest
    @EnumSource
    void decoratesEveryRunOfASeries(Kind kind) throws Exception {
        var scheduler = start(kind.newScheduler());
        scheduler.setTaskDecorator(new Tenant());
        Tenant.CURRENT.set("acme");

        for (Consumer<Runnable> submission : List.<Consumer<Runnable>>of(
                task -> scheduler.scheduleAtFixedRate(task, TICK),
                task -> scheduler.scheduleWithFixedDelay(task, TICK),
                task -> scheduler.schedule(task, new PeriodicTrigger(TICK)))) {
            BlockingQueue<Sighting> runs = new LinkedBlockingQueue<>();
            submission.accept(() -> runs.add(Sighting.here()));
            for (int run = 0; run < 3; run++) {
                assertThat(kind.ran(runs.take()).tenant()).isEqualTo("acme");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDecoratedTimerKeepsItsPlaceAndCanBeCancelled(Kind kind) throws Exception {
        var scheduler = start(kind.newScheduler());
        scheduler.setTaskDecorator(new Tenant());
        ScheduledFuture<?> far = scheduler.schedule(gate, Instant.now().plus(Duration.ofHours(2)));

        kind.ran(scheduler.submit(Sighting::here).get());
        assertThat(far.getDelay(TimeUnit.HOURS)).isOne();
        assertThatThrownBy(() -> far.get(0, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(far.isDone()).isFalse();
        assertThat(far.cancel(false)).isTrue();
        assertThat(far.isCancelled()).isTrue();
    }

    @Test
    void timersAreThePoolsOwnUnlessADecoratorWrapsThem() throws Exception {
        var scheduler = start(new HeddleTaskScheduler());
        Future<Sighting> plain = scheduler.submit(Sighting::here);
        scheduler.setTaskDecorator(task -> task);
        Future<Sighting> unwrapped = scheduler.submit(Sighting::here);

        for (Future<Sighting> timer : List.of(plain, unwrapped)) {
            Kind.HEDDLE.ran(timer.get());
            assertThat(timer.getClass().getPackageName()).startsWith("io.heddle.internal.");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSeriesOutlivesFailuresThatTheErrorHandlerSwallows(Kind kind) throws Exception {
        BlockingQueue<Sighting> handled = new LinkedBlockingQueue<>();
        var scheduler = start(kind.newScheduler());
        scheduler.setErrorHandler(failure -> handled.add(Sighting.here()));

        scheduler.scheduleWithFixedDelay(TaskSchedulerTest::fail, TICK);

        kind.ran(handled.take());
        kind.ran(handled.take());
    }

    @ParameterizedTest
    @EnumSource
    void aFailureInExecuteIsReportedOnlyToTheErrorHandler(Kind kind) throws Exception {
        List<String> reports = new CopyOnWriteArrayList<>();
        var scheduler = kind.newScheduler();
        scheduler.setErrorHandler(failure -> {
            reports.add("error handler");
            throw (RuntimeException) failure;
        });
        scheduler.setThreadFactory(worker -> {
            var thread = new Thread(worker);
            thread.setUncaughtExceptionHandler((source, failure) -> reports.add("uncaught"));
            return thread;
        });

        start(scheduler).execute(TaskSchedulerTest::fail);

        kind.ran(scheduler.submit(Sighting::here).get());
        assertThat(reports).containsExactly("error handler");
    }

    @ParameterizedTest
    @EnumSource
    void settersReachTheRunningPool(Kind kind) throws Exception {
        var scheduler = start(kind.newScheduler());
        scheduler.execute(gate);
        gate.nextArrival();
        Future<Sighting> waiting = scheduler.submit(Sighting::here);

        scheduler.setPoolSize(2);
        scheduler.setRemoveOnCancelPolicy(true);

        kind.ran(waiting.get());
        scheduler.schedule(gate, Instant.now().plus(Duration.ofHours(1))).cancel(false);
        assertThat(scheduler.getScheduledThreadPoolExecutor().getQueue()).isEmpty();
    }

    private static void fail() {
        throw new IllegalStateException("planted");
    }
}
