package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.stream.IntStream;

/** The methods that a subclass overrides, and what happens when they or the task throw. */
class HooksTest extends PoolFixture {
    private final List<Object> events = new CopyOnWriteArrayList<>();

    @OnEveryPool
    void theHooksRunAroundTheTaskOnItsThread(Subject subject) {
        var pool = pool(subject, 1, 1)
                .beforeExecute((thread, task) -> Collections.addAll(events, "before", thread, Thread.currentThread()))
                .afterExecute((task, thrown) -> Collections.addAll(events, "after", thrown, Thread.currentThread()))
                .terminated(self -> events.add("terminated"))
                .build();

        pool.execute(() -> events.add("task"));
        shutDownAndAwait(pool);

        Thread worker = threads.made().get(0);
        assertThat(events).containsExactly("before", worker, worker, "task", "after", null, worker, "terminated");
    }

    @OnEveryPool
    void whateverATaskThrowsReachesAfterExecuteAndThenTheUncaughtHandler(Subject subject) {
        var pool = pool(subject, 1, 1)
                .afterExecute((task, thrown) -> Collections.addAll(events, thrown, threads.uncaught()))
                .build();

        for (Throwable failure :
                List.of(new IllegalStateException(), new LinkageError(), new IOException(), new Throwable())) {
            events.clear();
            pool.execute(throwing(failure));

            // Taken only after the hook has looked, so that the hook would have seen an early report.
            eventually("afterExecute is called", () -> events.size() == 2);
            var uncaught = threads.takeUncaught();
            assertThat(events).containsExactly(failure, List.of());
            assertThat(uncaught.thrown()).isSameAs(failure);
            assertThat(uncaught.interrupted()).isFalse();
        }
    }

    @OnEveryPool
    void theThreadOfATaskThatThrowsDiesAndTheFactorySuppliesAnother(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        pool.prestartAllCoreThreads();

        pool.execute(throwing(new IllegalStateException()));
        awaitDeath(threads.takeUncaught().thread());

        assertThat(threads.uncaught()).as("further reports").isEmpty();
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getLargestPoolSize()).isEqualTo(2);
        assertThat(threads.made()).hasSize(3);
        assertThat(threads.alive()).hasSize(2);
    }

    @OnEveryPool
    void theLastTaskOfAShutDownPoolIsReportedWithTheInterruptFlagClear(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        pool.execute(throwing(new IllegalStateException()));

        pool.shutdown();
        gate.open();

        assertThat(threads.takeUncaught().interrupted()).isFalse();
        awaitTermination(pool);
    }

    @OnEveryPool
    void theBacklogOfAShutDownPoolSurvivesATaskThatThrows(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        var later = new Probe();
        pool.execute(throwing(new IllegalStateException()));
        pool.execute(later);

        pool.shutdown();
        gate.open();

        awaitTermination(pool);
        assertThat(later.awaitRun()).isNotSameAs(threads.takeUncaught().thread());
    }

    @OnEveryPool
    void aSubmittedTasksExceptionStaysInItsFuture(Subject subject) {
        var pool = pool(subject, 1, 1)
                .afterExecute((task, thrown) -> events.add(thrown))
                .build();
        var failure = new IOException();

        Future<?> future = pool.submit(failing(failure));
        shutDownAndAwait(pool);

        assertThatThrownBy(future::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
        assertThat(events).singleElement().isNull();
        assertThat(threads.made()).hasSize(1);
    }

    @OnEveryPool
    void ifBeforeExecuteThrowsTheTaskAndAfterExecuteAreSkipped(Subject subject) {
        var failure = new IllegalStateException();
        var skipped = new Probe();
        var pool = pool(subject, 1, 1)
                .beforeExecute((thread, task) -> {
                    if (task == skipped) {
                        throw failure;
                    }
                })
                .afterExecute((task, thrown) -> events.add(task))
                .build();

        pool.execute(skipped);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        pool.execute(NOTHING);
        shutDownAndAwait(pool);

        assertThat(skipped.runs()).isZero();
        assertThat(events).containsExactly(NOTHING);
    }

    @OnEveryPool
    void ifAfterExecuteThrowsAfterASuccessItIsCalledAgainWithThatException(Subject subject) {
        var failure = new IllegalStateException();
        var pool = pool(subject, 1, 1)
                .afterExecute((task, thrown) -> {
                    events.add(thrown);
                    if (thrown == null) {
                        throw failure;
                    }
                })
                .build();

        pool.execute(NOTHING);

        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        assertThat(events).containsExactly(null, failure);
        awaitCompleted(pool, 1);
    }

    @OnEveryPool
    void ifAfterExecuteThrowsAfterAFailureItsExceptionIsTheOneReported(Subject subject) {
        var taskFailure = new IllegalArgumentException();
        var hookFailure = new IllegalStateException();
        var pool = pool(subject, 1, 1)
                .afterExecute((task, thrown) -> {
                    events.add(thrown);
                    throw hookFailure;
                })
                .build();

        pool.execute(throwing(taskFailure));

        assertThat(threads.takeUncaught().thrown()).isSameAs(hookFailure);
        assertThat(events).containsExactly(taskFailure);
    }

    @OnEveryPool
    void beforeExecuteMayBlockToPauseThePool(Subject subject) {
        Gate paused = cleanup.gate();
        var pool = pool(subject, 2, 2)
                .beforeExecute((thread, task) -> paused.run())
                .build();
        var task = new Probe();

        IntStream.range(0, 3).forEach(i -> pool.execute(task));
        paused.awaitArrivals(2);
        pool.shutdown();

        assertThat(task.runs()).isZero();
        assertThat(pool.getActiveCount()).isEqualTo(2);
        paused.open();
        awaitTermination(pool);
        assertThat(task.runs()).isEqualTo(3);
        assertThat(paused.wasInterrupted()).isFalse();
    }

    @OnEveryPool
    void submitAndInvokeAllGoThroughNewTaskForAndThenExecute(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1)
                .newTaskFor(OwnFuture::new)
                .onExecute(events::add)
                .build();

        List<Future<?>> futures = new ArrayList<>();
        futures.add(pool.submit(NOTHING));
        futures.add(pool.submit(NOTHING, "result"));
        futures.add(pool.submit(() -> "result"));
        futures.addAll(pool.invokeAll(List.of(() -> 1, () -> 2)));
        futures.addAll(pool.invokeAll(List.of(() -> 3), 1, HOURS));

        assertThat(futures).hasSize(6).hasOnlyElementsOfType(OwnFuture.class);
        assertThat(events).containsExactlyElementsOf(futures);
    }

    @OnEveryPool
    void aCompletionServiceGoesThroughNewTaskFor(Subject subject) throws Exception {
        var service = new ExecutorCompletionService<String>(
                pool(subject, 1, 1).newTaskFor(OwnFuture::new).build());

        Future<String> future = service.submit(() -> "result");

        assertThat(service.take()).isSameAs(future).isInstanceOf(OwnFuture.class);
    }

    @OnEveryPool
    void invokeAnyGoesThroughNewTaskForAndExecute(Subject subject) throws Exception {
        PoolRecipe.FutureMaker recording = new PoolRecipe.FutureMaker() {
            @Override
            public <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                events.add("newTaskFor");
                return new OwnFuture<>(task);
            }
        };
        var pool = pool(subject, 1, 1)
                .newTaskFor(recording)
                .onExecute(task -> events.add("execute"))
                .build();

        assertThat(pool.<String>invokeAny(List.of(() -> "result"))).isEqualTo("result");

        assertThat(events).containsExactly("newTaskFor", "execute");
    }

    private static final class OwnFuture<T> extends FutureTask<T> {
        OwnFuture(Callable<T> task) {
            super(task);
        }
    }
}
