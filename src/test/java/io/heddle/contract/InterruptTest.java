package io.heddle.contract;

import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Which interrupts a task sees: those of {@code shutdownNow} and of its own future, and no others. */
class InterruptTest extends PoolFixture {
    @OnEveryPool
    void neitherResizingNorShutdownInterruptsARunningTask(Subject subject) {
        var pool = pool(subject, 3, 3).build();
        List<Gate> running = List.of(occupy(pool), occupy(pool), occupy(pool));

        shrinkAndShutDown(pool);
        running.forEach(Gate::open);
        awaitTermination(pool);

        assertThat(running).noneMatch(Gate::wasInterrupted);
    }

    @OnEveryPool
    void aTaskThatResizesAndShutsDownItsOwnPoolIsNotInterrupted(Subject subject) {
        var pool = pool(subject, 3, 3).build();
        pool.prestartAllCoreThreads();

        Future<Boolean> interrupted = pool.submit(() -> {
            shrinkAndShutDown(pool);
            return Thread.interrupted();
        });

        assertThat(resultOf(interrupted)).isFalse();
    }

    @OnEveryPool
    void interruptsMeantForIdleWorkersNeverReachAStreamOfTasks(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        var interrupted = new AtomicInteger();

        for (int i = 1; i <= 2_000; i++) {
            pool.execute(() -> interrupted.addAndGet(Thread.interrupted() ? 1 : 0));
            pool.setKeepAliveTime(10_000 - i, SECONDS);
        }
        shutDownAndAwait(pool);

        assertThat(interrupted).hasValue(0);
    }

    @OnEveryPool
    void anInterruptLeftByOneTaskIsClearedBeforeTheNext(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        pool.execute(() -> Thread.currentThread().interrupt());
        Future<Boolean> next = pool.submit(Thread::interrupted);

        gate.open();

        assertThat(resultOf(next)).isFalse();
        assertThat(threads.made()).hasSize(1);
    }

    @OnEveryPool
    void theInterruptThatCancelsOneTaskDoesNotReachTheNext(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var started = new CountDownLatch(1);
        Future<?> cancelled = pool.submit(() -> {
            started.countDown();
            eventually("interrupted", Thread.currentThread()::isInterrupted);
        });
        Future<Boolean> next = pool.submit(Thread::interrupted);
        await(started);

        cancelled.cancel(true);

        assertThat(resultOf(next)).isFalse();
    }

    @OnBothClasses
    void aTaskTakenJustBeforeShutdownNowStartsInterrupted(Subject subject) {
        // The gate swallows shutdownNow's own interrupt, so the worker has to set the flag again.
        Gate taken = cleanup.stubbornGate();
        var queue = new LinkedBlockingQueue<Runnable>() {
            @Override
            public Runnable take() throws InterruptedException {
                Runnable task = super.take();
                taken.run();
                return task;
            }
        };
        var pool = pool(subject, 1, 1).queue(queue).build();
        pool.prestartCoreThread();
        Future<Boolean> interrupted = pool.submit(Thread::interrupted);
        taken.awaitArrival();

        pool.shutdownNow();
        taken.awaitInterrupt();
        taken.open();

        assertThat(resultOf(interrupted)).isTrue();
    }

    @OnEveryPool
    void anInterruptedIdleWorkerCarriesOn(Subject subject) {
        for (int core = 0; core <= 1; core++) {
            var pool = pool(subject, core, 1).build();
            Thread worker = resultOf(pool.submit(Thread::currentThread));
            awaitParked(worker);

            worker.interrupt();
            eventually("the worker notices the interrupt", () -> !worker.isInterrupted());
            awaitParked(worker);

            assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(worker);
        }
    }

    private static void shrinkAndShutDown(ThreadPoolExecutor pool) {
        pool.setCorePoolSize(1);
        pool.setMaximumPoolSize(1);
        pool.setKeepAliveTime(1, MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);
        pool.shutdown();
    }
}
