package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.SchedulerRecipe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whoever waits for a task that the scheduler drops is released, also when that task is itself a future. */
@ParameterizedClass(name = "{0}, decorated {1}")
@MethodSource("drops")
class DroppedFutureTest extends SchedulerFixture {
    /** The ways in which a scheduler drops every task that it is given. */
    enum Drop {
        DISCARD,
        DISCARD_OLDEST,
        CALLER_RUNS,
        BEFORE_EXECUTE_THROWS
    }

    private final RuntimeException failure = new IllegalStateException("planted: beforeExecute fails");
    private final Probe task = new Probe();
    private final Drop drop;
    private final boolean decorated;

    DroppedFutureTest(Drop drop, boolean decorated) {
        this.drop = drop;
        this.decorated = decorated;
    }

    static Stream<Arguments> drops() {
        return Stream.of(Drop.values()).flatMap(drop -> Stream.of(arguments(drop, false), arguments(drop, true)));
    }

    @ShowsJdkFault
    void theJdkLeavesTheFuturePending() {
        Future<?> future = dropping(JDK).submit(task);

        awaitDrops(1);

        assertThat(future).isNotDone();
    }

    @Test
    void theFutureOfEveryFormIsCancelled() {
        var scheduler = dropping(HEDDLE);
        for (Form form : Form.values()) {
            Future<?> future = form.schedule(scheduler, task, 0, SECONDS);

            awaitDrops(1);

            assertThat(future).isCancelled();
        }
        assertThat(queued(scheduler)).isEmpty();
    }

    @Test
    void aFutureGivenToExecuteIsCancelled() {
        var future = new FutureTask<>(task, "result");

        dropping(HEDDLE).execute(future);
        awaitDrops(1);

        assertThat(future.isCancelled()).isTrue();
    }

    @Test
    void invokeAllReturnsCancelledFutures() throws Exception {
        List<Future<Integer>> futures = dropping(HEDDLE).invokeAll(List.of(() -> 1, () -> 2));

        assertThat(futures).hasSize(2).allMatch(Future::isCancelled);
        awaitDrops(2);
    }

    @Test
    void invokeAnyFails() {
        var scheduler = dropping(HEDDLE);
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);

        assertThatThrownBy(() -> scheduler.invokeAny(tasks)).isInstanceOf(ExecutionException.class);
        assertThatThrownBy(() -> scheduler.invokeAny(tasks, 1, HOURS)).isInstanceOf(ExecutionException.class);
        awaitDrops(4);
    }

    @Test
    void aCompletionServiceDoesNotPublishAnUnfinishedFuture() {
        var service = new ExecutorCompletionService<String>(dropping(HEDDLE));

        service.submit(task, "result");
        awaitDrops(1);

        assertThat(service.poll()).isNull();
    }

    private ScheduledThreadPoolExecutor dropping(Subject subject) {
        SchedulerRecipe recipe = scheduler(subject, 1).decorated(decorated);
        return switch (drop) {
            case DISCARD -> shutDown(recipe.handler(new DiscardPolicy()));
            case DISCARD_OLDEST -> shutDown(recipe.handler(new DiscardOldestPolicy()));
            case CALLER_RUNS -> shutDown(recipe.handler(new CallerRunsPolicy()));
            case BEFORE_EXECUTE_THROWS ->
                recipe.beforeExecute((thread, skipped) -> {
                            throw failure;
                        })
                        .build();
        };
    }

    private static ScheduledThreadPoolExecutor shutDown(SchedulerRecipe recipe) {
        var scheduler = recipe.build();
        scheduler.shutdown();
        return scheduler;
    }

    /** A policy has dropped its task when the submission returns, and a worker when it reports the exception. */
    private void awaitDrops(int count) {
        if (drop == Drop.BEFORE_EXECUTE_THROWS) {
            for (int i = 0; i < count; i++) {
                assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
            }
        }
        assertThat(task.runs()).isZero();
    }
}
