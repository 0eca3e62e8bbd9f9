package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

@ParameterizedClass
@CsvSource({"SPRING, executor", "HEDDLE, executor", "SPRING, scheduler", "HEDDLE, scheduler"})
class LifecycleTest extends ContextFixture {
    private final Kind kind;
    private final ExecutorConfigurationSupport bean;
    private final AsyncTaskExecutor tasks;

    LifecycleTest(Kind kind, String role) {
        this.kind = kind;
        bean = role.equals("executor") ? kind.newExecutor() : kind.newScheduler();
        tasks = (AsyncTaskExecutor) bean;
    }

    @Test
    void aStoppedContextHoldsTasksUntilItStarts() throws Exception {
        start(bean);
        Thread worker = tasks.submit(Sighting::here).get().thread();
        context.stop();

        Future<Sighting> held = tasks.submit(Sighting::here);
        Waits.untilWaitingIn("beforeExecute", worker);
        assertThat(held).isNotDone();
        assertThat(bean.isRunning()).isFalse();

        context.start();
        kind.ran(held.get());
    }

    @Test
    void aStopIsCompleteOnlyWhenTheRunningTaskIs() throws Exception {
        start(bean);
        tasks.execute(gate);
        kind.ran(gate.nextArrival());
        var stopped = new CompletableFuture<Sighting>();

        bean.stop(Sighting.into(stopped));
        assertThat(stopped).isNotDone();

        gate.open();
        kind.ran(stopped.get());
    }

    @Test
    void closingCanWaitForTheBacklog() throws Exception {
        bean.setWaitForTasksToCompleteOnShutdown(true);
        bean.setAwaitTerminationSeconds(20);
        start(bean);
        tasks.execute(gate);
        gate.nextArrival();
        Future<Sighting> waiting = tasks.submit(Sighting::here);

        var closer = new Thread(context::close);
        closer.start();
        Waits.untilWaitingIn("awaitTermination", closer);
        assertThatThrownBy(() -> tasks.execute(gate)).isInstanceOf(TaskRejectedException.class);
        gate.open();
        closer.join();

        assertThat(waiting).isDone();
        kind.ran(waiting.get());
        assertThat(gate.interrupted).isNotDone();
    }

    @Test
    void shutdownOtherwiseInterruptsAndCancels() throws Exception {
        start(bean);
        tasks.execute(gate);
        gate.nextArrival();
        Future<Sighting> waiting = tasks.submit(Sighting::here);

        bean.shutdown();

        assertThat(waiting).isCancelled();
        kind.ran(gate.interrupted.get()).thread().join();
    }
}
