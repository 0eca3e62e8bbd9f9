package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.WAITING_ON_ITSELF;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.Finding;
import io.heddle.HeddlePool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every worker waits on a future of the same pool. The waits have time limits, so no pool breaks them by itself. */
class WaitingOnItselfTest extends ObservationFixture {
    private void assertFound(HeddlePool pool, Function<HeddlePool, Future<?>> subtask) {
        var bothRunning = new CountDownLatch(2);
        var bothSubmitted = new CountDownLatch(2);
        execute(pool, 2, () -> {
            bothRunning.countDown();
            await(bothRunning);
            Future<?> future = subtask.apply(pool);
            bothSubmitted.countDown();
            try {
                future.get(1, HOURS);
            } catch (Exception stopped) {
                // The pool is stopped after the test.
            }
        });
        await(bothSubmitted);
        threads.awaitAllParked();

        assertThat(pool.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(WAITING_ON_ITSELF);
            assertThat(finding.evidence()).contains("All 2 threads", "recorded-0", "recorded-1", "2 tasks queued");
            assertThat(finding.advice()).contains("another pool");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"CONSTRUCTED_POOL", "BUILT_POOL", "SCHEDULER_WITH_DECORATE_TASK"})
    void onThePoolsOwnFutures(Flavour flavour) {
        assertFound(create(flavour, 2), pool -> pool.submit(NOTHING));
    }

    @Test
    void onTimersThatAreNotDueYet() {
        var scheduler = createScheduler(Flavour.BUILT_SCHEDULER, 2);

        assertFound(scheduler, pool -> scheduler.schedule(NOTHING, 1, HOURS));
    }

    @Test
    void onGuavaFutures() {
        assertFound(
                create(Flavour.BUILT_POOL_WITH_DECORATOR, 2),
                pool -> MoreExecutors.listeningDecorator(pool).submit(NOTHING));
    }

    @Test
    void onCompletableFutures() {
        assertFound(create(Flavour.CONSTRUCTED_SCHEDULER, 2), pool -> CompletableFuture.runAsync(NOTHING, pool));
    }

    @Test
    void aCompletableFutureMayBelongElsewhereSoTheFindingSaysThatItIsInferred() {
        var pool = create(Flavour.BUILT_POOL, 1);
        var fromElsewhere = new CompletableFuture<String>();
        CompletableFuture.supplyAsync(() -> resultOf(fromElsewhere), pool);
        CompletableFuture.runAsync(NOTHING, pool);
        threads.awaitAllParked();

        assertThat(pool.diagnose())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .contains("inferred");
    }
}
