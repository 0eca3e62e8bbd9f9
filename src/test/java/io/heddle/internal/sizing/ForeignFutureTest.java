package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Futures that the pool did not make free their worker, and are released when dropped, as its own are. */
class ForeignFutureTest extends BothQueuesFixture {
    private static final int ROUNDS = 1_000;

    @Test
    void withoutCapacityACallerThatHasItsResultIsNeverRefused() {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        var listening = MoreExecutors.listeningDecorator(pool);

        for (int round = 0; round < ROUNDS; round++) {
            assertThat(CompletableFuture.supplyAsync(() -> 1, pool).join()).isOne();
            assertThat(CompletableFuture.supplyAsync(() -> 0, pool)
                            .thenApplyAsync(zero -> 1, pool)
                            .join())
                    .isOne();
            assertThat(resultOf(listening.submit(() -> 1))).isOne();
        }

        awaitCompleted(pool, 4 * ROUNDS);
        assertThat(acceptedUntilFull(pool, cleanup.gate())).isOne();
    }

    @Test
    void aStageThatIsStillRunningKeepsItsPlace() {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        Gate gate = cleanup.gate();
        CompletableFuture.runAsync(gate, pool);
        gate.awaitArrival();

        assertThat(acceptedUntilFull(pool, NOTHING)).isZero();
    }

    @Test
    void theCountOfTasksInHandStaysExactWithManyWorkers() {
        var pool = pool(options -> options.threads(0, 50).queueCapacity(0));
        for (int round = 1; round <= 3; round++) {
            Gate gate = cleanup.gate();
            assertThat(acceptedUntilFull(pool, gate)).isEqualTo(50);
            gate.open();
            awaitCompleted(pool, 50L * round);
        }
    }

    @OnBothKinds
    void shutdownNowEndsAStageAndItsDependants(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(task -> () -> task.run()));
        occupy(pool);
        CompletableFuture<Integer> stage = CompletableFuture.supplyAsync(() -> 1, pool);
        CompletableFuture<Integer> dependant = stage.thenApply(one -> 2);

        assertThat(pool.shutdownNow()).hasSize(1);

        assertThat(stage).isCancelled();
        assertThat(dependant).isCompletedExceptionally();
    }

    @OnBothKinds
    void shutdownNowReleasesACompletionServicesTaker(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        var service = new ExecutorCompletionService<Integer>(pool);
        Future<Integer> submitted = service.submit(() -> 1);

        pool.shutdownNow();

        assertThat(service.poll()).isSameAs(submitted).isCancelled();
    }

    @Test
    void aStageThatHasTimedOutKeepsItsPlaceWhileItRuns() {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        Gate gate = cleanup.gate();
        CompletableFuture<?> stage = CompletableFuture.runAsync(gate, pool);
        gate.awaitArrival();

        stage.completeExceptionally(new TimeoutException());

        assertThat(acceptedUntilFull(pool, NOTHING)).isZero();
    }

    @Test
    void aWorkerThatRunsOnAfterItsStageIsDoneDoesNotKeepThePoolFromGrowing() {
        var pool = pool(options -> options.threads(0, 1).queueCapacity(0));
        Gate gate = cleanup.gate();
        CompletableFuture<Void> stage = CompletableFuture.runAsync(gate, pool);
        gate.awaitArrival();
        stage.complete(null);
        Future<?> next = pool.submit(NOTHING);

        pool.resize(0, 2);

        resultOf(next);
    }
}
