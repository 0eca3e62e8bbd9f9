package io.heddle.contract;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The futures that {@code submit} returns. */
class FutureTest extends PoolFixture {
    @OnEveryPool
    void eachSubmitReturnsAFutureTaskWithItsResult(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        var task = new Probe();

        List<Future<?>> futures = List.of(pool.submit(task), pool.submit(task, "given"), pool.submit(() -> "computed"));

        assertThat(futures).hasOnlyElementsOfType(FutureTask.class);
        assertThat(futures.get(0).get()).isNull();
        assertThat(futures.get(1).get()).isEqualTo("given");
        assertThat(futures.get(2).get()).isEqualTo("computed");
        assertThat(task.runs()).isEqualTo(2);
    }

    @OnEveryPool
    void aTimedGetTimesOutAndLeavesTheTaskAlone(Subject subject) {
        Gate gate = cleanup.gate();
        Future<String> future = pool(subject, 1, 1).build().submit(gate.returning("result"));

        for (long nanos : new long[] {Long.MIN_VALUE, -1, 0, 1, 5_000_000}) {
            long start = System.nanoTime();
            assertThatThrownBy(() -> future.get(nanos, NANOSECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(nanos);
        }

        gate.open();
        assertThat(resultOf(future)).isEqualTo("result");
    }

    @OnEveryPool
    void getIsInterruptible(Subject subject) {
        Future<?> future = pool(subject, 1, 1).build().submit(cleanup.gate());

        Thread.currentThread().interrupt();
        assertThatThrownBy(future::get).isInstanceOf(InterruptedException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> future.get(1, HOURS)).isInstanceOf(InterruptedException.class);

        assertThat(future).isNotDone();
    }

    @OnEveryPool
    void cancellingReleasesWaitersAndInterruptsOnlyIfAsked(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        Gate spared = cleanup.gate();
        Gate interrupted = cleanup.gate();
        Future<?> first = pool.submit(spared);
        Future<?> second = pool.submit(interrupted);
        var waiter = cleanup.inBackground(first::get);
        spared.awaitArrival();
        interrupted.awaitArrival();

        assertThat(first.cancel(false)).isTrue();
        assertThat(second.cancel(true)).isTrue();

        assertThat(waiter.thrown()).isInstanceOf(CancellationException.class);
        interrupted.awaitInterrupt();
        spared.open();
        shutDownAndAwait(pool);
        assertThat(spared.wasInterrupted()).isFalse();
    }

    @OnEveryPool
    void aFinishedFutureCannotBeCancelled(Subject subject) {
        Future<String> future = pool(subject, 1, 1).build().submit(() -> "result");
        resultOf(future);

        assertThat(future.cancel(true)).isFalse();
        assertThat(resultOf(future)).isEqualTo("result");
    }

    @OnEveryPool
    void aFinishedFutureAndItsIdleWorkerLetGoOfTheTask(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        List<WeakReference<Runnable>> references = new ArrayList<>();
        Supplier<Runnable> tracked = () -> {
            var task = new Probe();
            references.add(new WeakReference<>(task));
            return task;
        };

        pool.execute(tracked.get());
        Future<?> future = pool.submit(tracked.get());
        pool.execute(tracked.get());
        awaitCompleted(pool, 3);

        eventually(() -> {
            System.gc();
            assertThat(references).allMatch(reference -> reference.refersTo(null));
        });
        assertThat(future).isDone();
    }
}
