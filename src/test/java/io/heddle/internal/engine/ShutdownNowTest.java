package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** {@code shutdownNow} leaves nobody waiting for a task that it hands back. */
class ShutdownNowTest extends BothQueuesFixture {
    private final List<Callable<String>> tasks = List.of(() -> "first", () -> "second");

    @ShowsJdkFault
    void theJdkLeavesTheFuturesThatItReturnsPending() {
        var pool = pool(Subject.JDK, 1, 1).build();
        occupy(pool);
        Future<?> future = pool.submit(NOTHING);

        pool.shutdownNow();
        awaitTermination(pool);

        assertThat(future).isNotDone();
    }

    @OnBothKinds
    void theReturnedFuturesAreCancelledAndTheirWaitersReleased(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        Future<?> first = pool.submit(NOTHING);
        Future<?> second = pool.submit(() -> "result");
        Caller<?> waiter = cleanup.inBackground(second::get);
        awaitParked(waiter.thread());

        assertThat(pool.shutdownNow()).containsExactlyInAnyOrder((Runnable) first, (Runnable) second);

        assertThat(first).isCancelled();
        assertThat(waiter.thrown()).isInstanceOf(CancellationException.class);
    }

    @OnBothKinds
    void aFutureOfYourOwnIsCancelledEvenIfAnothersCallbackThrows(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        var failure = new IllegalStateException("planted: the callback fails");
        pool.execute(new FutureTask<>(NOTHING, null) {
            @Override
            protected void done() {
                throw failure;
            }
        });
        var own = new FutureTask<>(NOTHING, null);
        pool.execute(own);

        assertThat(cleanup.inBackground(pool::shutdownNow).result()).hasSize(2);

        assertThat((Future<?>) own).isCancelled();
        assertThat(cleanup.callerThreads().takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void delayedAndPeriodicTasksAreCancelled() {
        var scheduler = scheduler(options -> options.threads(1));
        List<Future<?>> futures = List.of(
                scheduler.schedule(NOTHING, 1, HOURS),
                scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS),
                scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS));

        assertThat(scheduler.shutdownNow()).hasSize(3);

        assertThat(futures).allMatch(Future::isCancelled);
    }

    @OnBothKinds
    void callersInInvokeAllGetCancelledFutures(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        var untimed = cleanup.inBackground(() -> pool.invokeAll(tasks));
        var timed = cleanup.inBackground(() -> pool.invokeAll(tasks, 1, HOURS));
        awaitQueuedBy(pool, untimed, timed);

        pool.shutdownNow();

        assertThat(untimed.result()).hasSize(2).allMatch(Future::isCancelled);
        assertThat(timed.result()).hasSize(2).allMatch(Future::isCancelled);
    }

    @OnBothKinds
    void callersInInvokeAnyGetAFailure(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        var untimed = cleanup.inBackground(() -> pool.invokeAny(tasks));
        var timed = cleanup.inBackground(() -> pool.invokeAny(tasks, 1, HOURS));
        awaitQueuedBy(pool, untimed, timed);

        pool.shutdownNow();

        assertThat(List.of(untimed, timed))
                .allSatisfy(caller -> assertThat(caller.thrown())
                        .isInstanceOf(ExecutionException.class)
                        .hasCauseInstanceOf(CancellationException.class));
    }

    private static void awaitQueuedBy(ThreadPoolExecutor pool, Caller<?> first, Caller<?> second) {
        awaitQueued(pool, 4);
        awaitParked(first.thread());
        awaitParked(second.thread());
    }

    @OnBothKinds
    void theFutureThatThePoolMadeForACompletionServiceIsCancelled(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        Future<String> future = new ExecutorCompletionService<String>(pool).submit(() -> "result");

        assertThat(pool.shutdownNow()).hasSize(1);

        assertThat(future).isCancelled();
    }

    @Test
    void whatItReturnsForACompletionServiceIsWhatTheServiceExecuted() {
        var pool = pool(options -> options.threads(1));
        occupy(pool);
        new ExecutorCompletionService<String>(pool).submit(() -> "result");

        assertThat(pool.shutdownNow()).singleElement().isInstanceOf(FutureTask.class);
    }

    @OnBothKinds
    void aRunningTaskIsInterruptedAndKeepsItsResult(Kind kind) {
        var pool = pool(kind, 1);
        Gate gate = cleanup.gate();
        Future<String> running = pool.submit(gate.returning("result"));
        gate.awaitArrival();

        assertThat(pool.shutdownNow()).isEmpty();

        assertThat(resultOf(running)).isEqualTo("result");
        assertThat(gate.wasInterrupted()).isTrue();
    }
}
