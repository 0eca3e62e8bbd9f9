package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleTasks;
import io.heddle.Lane;
import io.heddle.Rejections;
import io.heddle.Share;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LaneCapacityTest extends LaneFixture {
    @ParameterizedTest
    @EnumSource
    void everyKindOfTaskCountsTowardOneCapacity(Mode mode) {
        var pool = pool(options -> options.threads(1).queueCapacity(3));
        Lane lane = laneOf(pool, mode);
        occupy(lane.inOrder("busy"));
        pool.execute(NOTHING);
        lane.inOrder("busy").execute(NOTHING);
        lane.run(NOTHING);

        for (Executor way : List.of(pool, lane, lane.inOrder("busy"), lane.inOrder("idle"), lane.priority(9))) {
            assertThatThrownBy(() -> way.execute(NOTHING))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("queue: 3 waiting");
        }
        assertThat(pool.getQueue().remainingCapacity()).isZero();
        assertThat(pool.stats().rejected()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void racingSubmittersFillItExactly(Mode mode) {
        var pool = pool(options -> options.threads(1).queueCapacity(5_000));
        Lane lane = laneOf(pool, mode);
        occupy(lane.inOrder("busy"));
        Queue<Executor> ways =
                new ConcurrentLinkedQueue<>(List.of(pool, lane, lane.inOrder("busy"), lane.inOrder("other")));

        List<Integer> accepted = atOnce(4, () -> acceptedUntilFull(ways.remove(), NOTHING));

        assertThat(accepted.stream().mapToInt(Integer::intValue).sum()).isEqualTo(5_000);
    }

    @ParameterizedTest
    @EnumSource
    void followersThatFillTheQueueDoNotKeepFreeWorkersIdle(Mode mode) {
        var pool = pool(options -> options.threads(3).queueCapacity(4));
        Lane lane = laneOf(pool, mode);
        occupy(lane.inOrder("slow"));

        assertThat(acceptedUntilFull(lane.inOrder("slow"), NOTHING)).isEqualTo(4);

        assertThatThrownBy(() -> lane.inOrder("slow").execute(NOTHING)).hasMessageContaining("wait for their keys");
        occupy(lane.inOrder("other"));
        occupy(pool);
        assertThat(acceptedUntilFull(lane, NOTHING)).isZero();
    }

    @Test
    void resizingAppliesAtOnce() {
        var pool = pool(options -> options.threads(1).queueCapacity(100));
        Lane key = pool.lane().inOrder("key");
        occupy(key);
        key.execute(NOTHING);

        pool.resize(1, 1, 3);
        assertThat(acceptedUntilFull(key, NOTHING)).isEqualTo(2);
        pool.resize(1, 1, 10);
        assertThat(acceptedUntilFull(key, NOTHING)).isEqualTo(7);
    }

    @Test
    void aCallerThatWaitsForEachResultIsNeverRefused() {
        var pool = pool(options -> options.threads(1).queueCapacity(0).otherTenants(new Share(1, 1, 0)));
        Lane lane = pool.lane();

        for (Lane way : List.of(
                lane,
                lane.inOrder("key"),
                lane.tenant("acme"),
                lane.tenant("acme").inOrder("key"))) {
            IntStream.range(0, 2_000).forEach(number -> way.run(NOTHING).join());
        }

        assertThat(pool.stats().rejected()).isZero();
    }

    private HeddleExecutor fullPool(RejectedExecutionHandler handler, Gate gate) {
        var pool = pool(options -> options.threads(1).queueCapacity(1).whenFull(handler));
        pool.lane().inOrder("key").execute(gate);
        gate.awaitArrival();
        pool.lane().inOrder("key").execute(noting("queued"));
        return pool;
    }

    @Test
    void aHandlerThatCouldReorderAKeyIsNotAsked() {
        for (RejectedExecutionHandler handler : List.<RejectedExecutionHandler>of(
                new ThreadPoolExecutor.CallerRunsPolicy(),
                new ThreadPoolExecutor.DiscardOldestPolicy(),
                new ThreadPoolExecutor.AbortPolicy(),
                (task, pool) -> task.run())) {
            var pool = fullPool(handler, cleanup.gate());
            Lane key = pool.lane().inOrder("key");

            assertThatThrownBy(() -> key.execute(noting("refused"))).isInstanceOf(RejectedExecutionException.class);
            assertThatThrownBy(() -> key.run(noting("refused"))).isInstanceOf(RejectedExecutionException.class);
            assertThat(pool.getQueue()).hasSize(1);
        }
        assertThat(ran).isEmpty();
    }

    @Test
    void discardPolicyCancelsAKeyedTask() {
        Gate gate = cleanup.gate();
        var pool = fullPool(new ThreadPoolExecutor.DiscardPolicy(), gate);

        assertThat(pool.lane().inOrder("key").run(noting("dropped"))).isCancelled();

        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("queued");
    }

    @Test
    void blockedSubmittersOfAKeyGetInInOrder() {
        Gate gate = cleanup.gate();
        var pool = fullPool(Rejections.blockFor(AN_HOUR), gate);
        List<Caller<Object>> callers = Stream.of("first", "second", "third")
                .map(name -> blockedIn(() -> pool.lane().inOrder("key").execute(noting(name))))
                .toList();

        gate.open();

        callers.forEach(Caller::result);
        awaitIdle(pool);
        assertThat(ran).containsExactly("queued", "first", "second", "third");
    }

    @Test
    void aSubmitterThatWaitsBehindAKeyHoldsUpNoOther() {
        var pool = pool(options -> options.threads(2).queueCapacity(1).whenFull(Rejections.blockFor(AN_HOUR)));
        Lane slow = pool.lane().inOrder("slow");
        Gate gate = occupy(slow);
        slow.execute(NOTHING);
        Caller<Object> blocked = blockedIn(() -> slow.execute(NOTHING));

        IntStream.range(0, 500)
                .forEach(key -> pool.lane().inOrder(key).run(NOTHING).join());

        assertThat(blocked.outcome()).isNotDone();
        gate.open();
        blocked.result();
    }

    @Test
    void aShutdownReleasesASubmitterThatWaitsBehindAKey() {
        var pool = pool(options -> options.threads(2).queueCapacity(0).whenFull(Rejections.blockFor(AN_HOUR)));
        occupy(pool.lane().inOrder("key"));
        Caller<Object> blocked = blockedIn(() -> pool.lane().inOrder("key").execute(NOTHING));

        pool.shutdown();

        assertThat(blocked.thrown())
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("shut down");
    }

    @Test
    void callerRunsAppliesToATaskWithoutAKeyOrADeadline() {
        var pool = fullPool(new ThreadPoolExecutor.CallerRunsPolicy(), cleanup.gate());

        assertThat(pool.lane().tenant("acme").call(Thread::currentThread)).isCompletedWithValue(Thread.currentThread());
        assertThatThrownBy(() -> pool.lane().deadline(AN_HOUR).run(NOTHING))
                .isInstanceOf(RejectedExecutionException.class);
    }

    @ParameterizedTest
    @EnumSource
    void discardOldestSparesKeyedTasks(Mode mode) {
        var pool = pool(
                options -> options.threads(1).queueCapacity(2).whenFull(new ThreadPoolExecutor.DiscardOldestPolicy()));
        Lane lane = laneOf(pool, mode);
        Gate gate = occupy(pool);
        lane.inOrder("key").execute(noting("keyed"));
        CompletableFuture<Void> oldest = lane.run(noting("oldest"));

        pool.execute(noting("newest"));

        assertThat(oldest).isCancelled();
        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("keyed", "newest");
    }

    @Test
    void discardOldestSparesTenantsAndHigherPriorities() {
        var pool = pool(
                options -> options.threads(1).queueCapacity(3).whenFull(new ThreadPoolExecutor.DiscardOldestPolicy()));
        Lane lane = pool.lane();
        Gate gate = occupy(pool);
        lane.tenant("acme").priority(-9).execute(noting("tenant"));
        lane.priority(5).execute(noting("high"));
        CompletableFuture<Void> low = lane.priority(1).run(noting("low"));

        assertThat(lane.run(noting("lowest"))).isCancelled();
        lane.priority(2).execute(noting("middle"));
        assertThatThrownBy(() -> lane.tenant("other").priority(9).execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class);

        assertThat(low).isCancelled();
        gate.open();
        awaitIdle(pool);
        assertThat(ran).containsExactly("high", "middle", "tenant");
    }

    @Test
    void aFutureThatAUsersHandlerDropsFails() {
        List<Runnable> dropped = new ArrayList<>();
        Lane lane = fullPool((task, pool) -> dropped.add(task), cleanup.gate()).lane();
        Runnable task = noting("dropped");

        assertThat(failureOf(lane.run(task))).isInstanceOf(RejectedExecutionException.class);
        assertThat(failureOf(CompletableFuture.runAsync(task, lane))).isInstanceOf(RejectedExecutionException.class);

        assertThat(dropped).map(HeddleTasks::submitted).containsExactly(task, task);
        dropped.forEach(Runnable::run);
        assertThat(ran).isEmpty();
    }

    @Test
    void aUsersHandlerMayRunAFutureOrGiveItBack() {
        for (RejectedExecutionHandler handler : List.<RejectedExecutionHandler>of(
                (task, pool) -> task.run(),
                (task, pool) -> {
                    ((HeddleExecutor) pool).resize(1, 1, 2);
                    pool.execute(task);
                },
                (task, pool) -> {
                    ((HeddleExecutor) pool).resize(1, 1, 2);
                    pool.getQueue().add(task);
                },
                (task, pool) -> {
                    ((HeddleExecutor) pool).resize(1, 1, 2);
                    ((HeddleExecutor) pool).lane().priority(-1).run(task);
                })) {
            Gate gate = cleanup.gate();
            CompletableFuture<String> future = fullPool(handler, gate).lane().call(() -> "ran");
            gate.open();
            assertThat(resultOf(future)).isEqualTo("ran");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallerThatKeepsWithinTheThreadsAndTheCapacityIsNeverRefused(Mode mode) {
        var pool = pool(options -> options.threads(1).queueCapacity(1));
        Lane key = laneOf(pool, mode).inOrder("key");
        CompletableFuture<Void> earlier = key.run(NOTHING);

        for (int number = 0; number < 5_000; number++) {
            CompletableFuture<Void> later = key.run(NOTHING);
            earlier.join();
            earlier = later;
        }

        assertThat(pool.stats().rejected()).isZero();
    }

    @Test
    void callerRunsDoesNotTakeATenantPastItsThreads() {
        var pool = pool(options ->
                options.otherTenants(new Share(1, 1, 0)).whenFull(new ThreadPoolExecutor.CallerRunsPolicy()));
        Lane acme = pool.lane().tenant("acme");
        occupy(acme);

        assertThatThrownBy(() -> acme.execute(NOTHING)).hasMessageContaining("its rejection handler could not keep");
    }
}
