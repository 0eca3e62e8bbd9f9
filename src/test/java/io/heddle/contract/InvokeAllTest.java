package io.heddle.contract;

import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** {@code invokeAll}. */
class InvokeAllTest extends PoolFixture {
    @OnEveryPool
    void returnsEveryFutureDoneAndInInputOrder(Subject subject) throws Exception {
        var pool = pool(subject, 2, 2).build();
        Gate slow = cleanup.gate();
        var failure = new IOException();

        List<Future<String>> futures = pool.invokeAll(List.of(slow.returning("first"), failing(failure), () -> {
            slow.open();
            return "third";
        }));

        assertThat(futures).hasSize(3).allMatch(Future::isDone);
        assertThat(futures.get(0).get()).isEqualTo("first");
        assertThatThrownBy(futures.get(1)::get).cause().isSameAs(failure);
        assertThat(futures.get(2).get()).isEqualTo("third");
    }

    @OnEveryPool
    void anEmptyInputGivesAnEmptyList(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();

        assertThat(pool.invokeAll(List.of())).isEmpty();
        assertThat(pool.invokeAll(List.of(), 1, HOURS)).isEmpty();
    }

    @OnEveryPool
    void aTimeoutCancelsWhatHasNotFinished(Subject subject) throws Exception {
        // The first task finishes inside execute, so it is spared exactly if the time limit let it be submitted.
        var first = new AtomicBoolean(true);
        var pool = pool(subject, 1, 1)
                .onExecute(task -> {
                    if (first.getAndSet(false)) {
                        task.run();
                    }
                })
                .build();
        Callable<String> stuck = cleanup.gate().returning("stuck");

        List<Future<String>> futures = pool.invokeAll(List.of(() -> "quick", stuck, stuck), 30, MILLISECONDS);

        assertThat(futures).extracting(Future::isCancelled).containsExactly(first.get(), true, true);
        shutDownAndAwait(pool);
    }

    @OnEveryPool
    void interruptionCancelsEveryTaskWithAnInterrupt(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate running = cleanup.stubbornGate();
        var caller = cleanup.inBackground(() -> pool.invokeAll(List.of(running.returning(1), () -> 2)));
        running.awaitArrival();

        caller.thread().interrupt();

        assertThat(caller.thrown()).isInstanceOf(InterruptedException.class);
        running.awaitInterrupt();
        assertThat((Future<?>) pool.getQueue().element()).isCancelled();
    }

    @OnEveryPool
    void rejectionCancelsEveryTaskWithAnInterrupt(Subject subject) {
        Gate running = cleanup.stubbornGate();
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler((task, executor) -> {
                    running.awaitArrival();
                    throw new RejectedExecutionException();
                })
                .build();

        assertThatThrownBy(() -> pool.invokeAll(List.of(running.returning(1), () -> 2, () -> 3)))
                .isInstanceOf(RejectedExecutionException.class);

        running.awaitInterrupt();
        assertThat((Future<?>) pool.getQueue().element()).isCancelled();
    }
}
