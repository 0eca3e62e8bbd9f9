package io.heddle.internal.task;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/** When {@code beforeExecute} throws, the future that it skipped is cancelled, so nobody waits for ever. */
class SkippedFutureTest extends PoolFixture {
    private final RuntimeException failure = new IllegalStateException("planted: beforeExecute fails");

    @ShowsJdkFault
    void theJdkLeavesTheFuturePending() {
        var pool = skippingTheFirstTask(Subject.JDK).build();

        Future<?> future = pool.submit(NOTHING);
        assertReportedAndFinished(pool);

        assertThat(future).isNotDone();
    }

    @OnHeddle
    void theFutureIsCancelledAndItsTaskDoesNotRun(Subject subject) {
        var pool = skippingTheFirstTask(subject).build();
        var task = new Probe();

        Future<?> future = pool.submit(task);

        assertThatThrownBy(() -> resultOf(future)).isInstanceOf(CancellationException.class);
        assertReportedAndFinished(pool);
        assertThat(task.runs()).isZero();
    }

    @OnHeddle
    void aFutureFromAnOverriddenNewTaskForIsCancelled(Subject subject) {
        var pool = skippingTheFirstTask(subject).newTaskFor(FutureTask::new).build();

        Future<?> future = pool.submit(NOTHING);
        assertReportedAndFinished(pool);

        assertThat(future).isCancelled();
    }

    @OnHeddle
    void aFutureWhoseCancellationThrowsDoesNotHideTheHooksException(Subject subject) {
        var pool = skippingTheFirstTask(subject).build();
        var future = new FutureTask<>(NOTHING, "result") {
            @Override
            protected void done() {
                throw new UnsupportedOperationException("planted: done fails");
            }
        };

        pool.execute(future);
        assertReportedAndFinished(pool);

        assertThat(future.isCancelled()).isTrue();
    }

    @OnHeddle
    void invokeAllReturns(Subject subject) throws Exception {
        var pool = skippingTheFirstTask(subject).build();

        List<Future<Integer>> futures = pool.invokeAll(List.of(() -> 1, () -> 2));

        assertThat(futures).extracting(Future::isCancelled).containsExactly(true, false);
        assertReportedAndFinished(pool);
    }

    @OnHeddle
    void invokeAnyTakesTheNextTasksResult(Subject subject) throws Exception {
        var pool = skippingTheFirstTask(subject).build();

        assertThat(pool.<Integer>invokeAny(List.of(() -> 1, () -> 2))).isEqualTo(2);
        assertReportedAndFinished(pool);
    }

    @OnHeddle
    void invokeAnyFailsIfItsOnlyTaskIsSkipped(Subject subject) {
        var pool = skippingTheFirstTask(subject).build();

        assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1))).isInstanceOf(ExecutionException.class);
        assertReportedAndFinished(pool);
    }

    @OnHeddle
    void aCompletionServiceDoesNotPublishAnUnfinishedFuture(Subject subject) {
        var pool = skippingTheFirstTask(subject).build();
        var service = new ExecutorCompletionService<Integer>(pool);

        service.submit(() -> 1);
        assertReportedAndFinished(pool);

        assertThat(service.poll()).isNull();
    }

    private PoolRecipe skippingTheFirstTask(Subject subject) {
        var first = new AtomicBoolean(true);
        return pool(subject, 1, 1).beforeExecute((thread, task) -> {
            if (first.getAndSet(false)) {
                throw failure;
            }
        });
    }

    private void assertReportedAndFinished(ThreadPoolExecutor pool) {
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        shutDownAndAwait(pool);
    }
}
