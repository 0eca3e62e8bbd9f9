package io.heddle.spring;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.task.TaskRejectedException;

class TaskExecutorTest extends ContextFixture {
    @ParameterizedTest
    @EnumSource
    void fillsTheCoreThenTheQueueThenGrowsThenRejects(Kind kind) throws Exception {
        var executor = kind.newExecutor();
        executor.setMaxPoolSize(2);
        executor.setQueueCapacity(1);
        start(executor).execute(gate);
        assertThat(kind.ran(gate.nextArrival()).threadName()).isEqualTo("pool-1");

        executor.execute(gate);
        assertThat(executor.getQueueSize()).isOne();
        assertThat(executor.getPoolSize()).isOne();

        executor.execute(gate);
        kind.ran(gate.nextArrival());
        assertThat(executor.getPoolSize()).isEqualTo(2);
        assertThat(executor.getActiveCount()).isEqualTo(2);
        assertThatThrownBy(() -> executor.execute(gate)).isInstanceOf(TaskRejectedException.class);
    }

    @ParameterizedTest
    @EnumSource
    void queuesNothingWithoutCapacity(Kind kind) throws Exception {
        var executor = kind.newExecutor();
        executor.setMaxPoolSize(1);
        executor.setQueueCapacity(0);
        start(executor).execute(gate);
        kind.ran(gate.nextArrival());

        assertThatThrownBy(() -> executor.execute(gate)).isInstanceOf(TaskRejectedException.class);
    }

    @ParameterizedTest
    @EnumSource
    void answersFromItsSettingsUntilItIsInitialized(Kind kind) throws Exception {
        var executor = kind.newExecutor();
        executor.setCorePoolSize(3);
        assertThat(executor.getPoolSize()).isEqualTo(3);
        assertThat(executor.getQueueSize()).isZero();
        assertThat(executor.getActiveCount()).isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> executor.execute(gate))
                .withMessageContaining("not initialized");

        assertThat(start(executor).getPoolSize()).isZero();
        kind.ran(executor.submit(Sighting::here).get());
    }

    @ParameterizedTest
    @EnumSource
    void prestartsCoreThreadsAndLetsThemTimeOut(Kind kind) throws Exception {
        var executor = kind.newExecutor();
        executor.setCorePoolSize(3);
        executor.setPrestartAllCoreThreads(true);
        executor.setAllowCoreThreadTimeOut(true);

        assertThat(start(executor).getPoolSize()).isEqualTo(3);
        assertThat(executor.getThreadPoolExecutor().allowsCoreThreadTimeOut()).isTrue();
        kind.ran(executor.submit(Sighting::here).get());
    }

    @ParameterizedTest
    @EnumSource
    void settersReachTheRunningPool(Kind kind) throws Exception {
        var executor = start(kind.newExecutor());
        executor.execute(gate);
        gate.nextArrival();
        Future<Sighting> waiting = executor.submit(Sighting::here);

        executor.setCorePoolSize(2);
        executor.setMaxPoolSize(4);
        executor.setKeepAliveSeconds(7);

        kind.ran(waiting.get());
        assertThat(executor.getThreadPoolExecutor().getMaximumPoolSize()).isEqualTo(4);
        assertThat(executor.getThreadPoolExecutor().getKeepAliveTime(SECONDS)).isEqualTo(7);
        assertThat(executor.getKeepAliveSeconds()).isEqualTo(7);
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setCorePoolSize(5));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setMaxPoolSize(1));
        assertThat(executor.getCorePoolSize()).isEqualTo(2);
        assertThat(executor.getMaxPoolSize()).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource
    void decoratesEveryKindOfSubmission(Kind kind) throws Exception {
        var executor = start(kind.newExecutor());
        executor.setTaskDecorator(new Tenant());
        Tenant.CURRENT.set("acme");
        var executed = new CompletableFuture<Sighting>();
        executor.execute(Sighting.into(executed));

        for (Sighting sighting : new Sighting[] {
            executed.get(),
            executor.submit(Sighting::here).get(),
            executor.submitCompletable(Sighting::here).get(),
            executor.getThreadPoolExecutor().submit(Sighting::here).get()
        }) {
            assertThat(kind.ran(sighting).tenant()).isEqualTo("acme");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRejectionHandlerGetsWhatTheDecoratorMade(Kind kind) throws Exception {
        var rejected = new CompletableFuture<Runnable>();
        var executor = kind.newExecutor();
        executor.setMaxPoolSize(1);
        executor.setQueueCapacity(0);
        executor.setTaskDecorator(new Tenant());
        executor.setRejectedExecutionHandler((task, pool) -> rejected.complete(task));
        start(executor).execute(gate);
        kind.ran(gate.nextArrival());

        executor.submit(Sighting::here);

        assertThat(rejected.get()).isInstanceOf(Tenant.Carrier.class);
    }

    @Test
    void shutdownCancelsAFutureThatADecoratorHidEvenAfterACollection() throws Exception {
        var executor = start(new HeddleTaskExecutor());
        executor.setTaskDecorator(new Tenant());
        executor.execute(gate);
        gate.nextArrival();
        Future<Sighting> waiting = executor.submit(Sighting::here);
        System.gc();

        executor.shutdown();

        assertThat(waiting).isCancelled();
        Kind.HEDDLE.ran(gate.interrupted.get());
    }

    @Test
    void queuesInAHeddleQueue() throws Exception {
        var executor = start(new HeddleTaskExecutor());

        assertThat(executor.getThreadPoolExecutor().getQueue()).isInstanceOf(HeddleQueue.class);
        Kind.HEDDLE.ran(executor.submit(Sighting::here).get());
    }
}
