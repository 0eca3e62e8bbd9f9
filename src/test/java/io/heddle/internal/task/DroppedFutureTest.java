package io.heddle.internal.task;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A future that a stock policy drops is cancelled, so nobody waits for ever. */
class DroppedFutureTest extends PoolFixture {
    /** The ways in which a stock policy drops the task being submitted. */
    enum Drop {
        DISCARD_WHEN_FULL,
        DISCARD_AFTER_SHUTDOWN,
        DISCARD_OLDEST_AFTER_SHUTDOWN,
        CALLER_RUNS_AFTER_SHUTDOWN;

        RejectedExecutionHandler stockPolicy() {
            return switch (this) {
                case DISCARD_WHEN_FULL, DISCARD_AFTER_SHUTDOWN -> new DiscardPolicy();
                case DISCARD_OLDEST_AFTER_SHUTDOWN -> new DiscardOldestPolicy();
                case CALLER_RUNS_AFTER_SHUTDOWN -> new CallerRunsPolicy();
            };
        }

        RejectedExecutionHandler subclassOfPolicy() {
            return switch (this) {
                case DISCARD_WHEN_FULL, DISCARD_AFTER_SHUTDOWN -> new DiscardPolicy() {};
                case DISCARD_OLDEST_AFTER_SHUTDOWN -> new DiscardOldestPolicy() {};
                case CALLER_RUNS_AFTER_SHUTDOWN -> new CallerRunsPolicy() {};
            };
        }
    }

    static Stream<Arguments> drops() {
        return Stream.of(Subject.HEDDLE, Subject.HEDDLE_WITH_ITS_QUEUE)
                .flatMap(subject -> Stream.of(Drop.values()).map(drop -> arguments(subject, drop)));
    }

    @ShowsJdkFault
    void theJdkLeavesDroppedFuturesPending() {
        for (Drop drop : Drop.values()) {
            assertThat(dropping(Subject.JDK, drop).submit(NOTHING))
                    .as("%s", drop)
                    .isNotDone();
        }
        assertThat(evictedBy(new DiscardOldestPolicy(), Subject.JDK)).isNotDone();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void theFutureIsCancelledBeforeSubmitReturns(Subject subject, Drop drop) {
        assertThat(dropping(subject, drop).submit(NOTHING)).isCancelled();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void aFutureGivenToExecuteIsCancelledToo(Subject subject, Drop drop) {
        var future = new FutureTask<>(NOTHING, "result");

        dropping(subject, drop).execute(future);

        assertThat(future.isCancelled()).isTrue();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void invokeAllReturnsCancelledFutures(Subject subject, Drop drop) throws Exception {
        List<Future<Integer>> futures = dropping(subject, drop).invokeAll(List.of(() -> 1, () -> 2));

        assertThat(futures).hasSize(2).allMatch(Future::isCancelled);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void invokeAnyFailsWhenEveryTaskIsDropped(Subject subject, Drop drop) {
        var pool = dropping(subject, drop);
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);

        assertThatThrownBy(() -> pool.invokeAny(tasks)).isInstanceOf(ExecutionException.class);
        assertThatThrownBy(() -> pool.invokeAny(tasks, 1, HOURS)).isInstanceOf(ExecutionException.class);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void aCompletionServiceDoesNotPublishAnUnfinishedFuture(Subject subject, Drop drop) {
        var service = new ExecutorCompletionService<Integer>(dropping(subject, drop));

        service.submit(() -> 1);

        assertThat(service.poll()).isNull();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("drops")
    void aSubclassOfAStockPolicyMayKeepTheFuture(Subject subject, Drop drop) {
        var pool = dropping(subject, drop);
        pool.setRejectedExecutionHandler(drop.subclassOfPolicy());

        assertThat(pool.submit(NOTHING)).isNotDone();
    }

    @OnHeddle
    void theFutureThatDiscardOldestEvictsIsCancelled(Subject subject) {
        assertThat(evictedBy(new DiscardOldestPolicy(), subject)).isCancelled();
    }

    @OnHeddle
    void theFutureThatASubclassOfDiscardOldestEvictsIsLeftAlone(Subject subject) {
        assertThat(evictedBy(new DiscardOldestPolicy() {}, subject)).isNotDone();
    }

    @OnHeddle
    void evictingACompletionServicesTaskPublishesNothing(Subject subject) {
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler(new DiscardOldestPolicy())
                .build();
        occupy(pool);
        var service = new ExecutorCompletionService<Integer>(pool);
        service.submit(() -> 1);

        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
        assertThat(service.poll()).isNull();
    }

    @OnHeddle
    void invokeAnyWaitsForTheTaskThatWasNotDropped(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).handler(new DiscardPolicy()).build();
        Gate gate = occupy(pool);
        var caller = cleanup.inBackground(() -> pool.<String>invokeAny(List.of(() -> "queued", () -> "dropped")));
        awaitParked(caller.thread());

        gate.open();

        assertThat(caller.result()).isEqualTo("queued");
    }

    @ShowsJdkFault
    void theJdksInvokeAnyWaitsOnWhenItsQueuedTaskIsCancelled() {
        var caller = invokeAnyAndCancelWhatItQueued(Subject.JDK);

        // It leaves the timed wait for the wrapper, and enters an untimed one for the future inside.
        eventually(() -> assertThat(caller.thread().getState()).isEqualTo(Thread.State.WAITING));
        assertThat(caller.outcome()).isNotDone();
    }

    @OnHeddle
    void invokeAnyFailsWhenItsQueuedTaskIsCancelled(Subject subject) {
        assertThat(invokeAnyAndCancelWhatItQueued(subject).thrown()).isInstanceOf(ExecutionException.class);
    }

    private Caller<Integer> invokeAnyAndCancelWhatItQueued(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        var caller = cleanup.inBackground(() -> pool.<Integer>invokeAny(List.of(() -> 1), 1, HOURS));
        eventually(() -> assertThat(pool.getQueue()).hasSize(1));
        ((Future<?>) pool.getQueue().element()).cancel(false);
        return caller;
    }

    private ThreadPoolExecutor dropping(Subject subject, Drop drop) {
        var pool = pool(subject, 1, 1).capacity(1).handler(drop.stockPolicy()).build();
        if (drop == Drop.DISCARD_WHEN_FULL) {
            saturate(pool);
        } else {
            pool.shutdown();
        }
        return pool;
    }

    private Future<?> evictedBy(RejectedExecutionHandler policy, Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).handler(policy).build();
        occupy(pool);
        Future<?> oldest = pool.submit(NOTHING);
        Future<?> newest = pool.submit(NOTHING);
        assertThat(pool.getQueue().toArray()).containsExactly(newest);
        assertThat(newest).isNotDone();
        return oldest;
    }
}
