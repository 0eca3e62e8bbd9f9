package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Distribution;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.PoolStats;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** A figure that cannot be known is absent, never zero. */
class AbsentFiguresTest extends ObservationFixture {
    @OnEveryFlavour
    void nothingIsKnownBeforeTheFirstTask(Flavour flavour) {
        var pool = create(flavour, 1);
        pool.setTiming(true);

        assertThat(pool.stats().queueWait()).isEmpty();
        assertThat(pool.stats().runTime()).isEmpty();
    }

    @OnEveryFlavour
    void onlyAPoolFromABuilderTimesByDefault(Flavour flavour) {
        var pool = create(flavour, 1);
        execute(pool, 3, NOTHING);

        PoolStats stats = finalStats(pool);

        assertThat(stats.queueWait().isPresent()).isEqualTo(flavour.isBuilt());
        assertThat(stats.runTime().isPresent()).isEqualTo(flavour.isBuilt());
    }

    @Test
    void aBuilderCanLeaveTimingOff() {
        var pool =
                cleanup.manage(HeddleExecutor.builder("untimed").timing(false).build());
        pool.execute(NOTHING);

        PoolStats stats = finalStats(pool);

        assertThat(stats.completed()).isOne();
        assertThat(stats.queueWait()).isEmpty();
        assertThat(stats.runTime()).isEmpty();
    }

    @OnEveryFlavour
    void onlyTasksThatRanWhileTimingWasOnAreTimed(Flavour flavour) {
        var pool = create(flavour, 1);
        pool.setTiming(true);
        execute(pool, 2, NOTHING);
        statsAfter(2, pool);

        pool.setTiming(false);
        execute(pool, 10, NOTHING);
        PoolStats off = statsAfter(12, pool);
        pool.setTiming(true);
        execute(pool, 3, NOTHING);
        PoolStats on = statsAfter(15, pool);

        assertThat(off.queueWait()).isEmpty();
        assertThat(off.runTime()).isEmpty();
        assertThat(on.queueWait().map(Distribution::count)).contains(5L);
        assertThat(on.runTime().map(Distribution::count)).contains(5L);
        assertThat(on.minus(off).runTime().map(Distribution::count)).contains(3L);
    }

    @Test
    void theWaitInAUsersQueueIsAbsentButTheRunTimeIsKnown() {
        var constructed = construct(1, 1, new LinkedBlockingQueue<>());
        constructed.setTiming(true);
        var built = cleanup.manage(HeddleExecutor.builder("own queue")
                .queue(new ArrayBlockingQueue<>(5))
                .build());

        for (HeddleExecutor pool : List.of(constructed, built)) {
            execute(pool, 3, NOTHING);
            PoolStats stats = finalStats(pool);

            assertThat(stats.queueWait()).isEmpty();
            assertThat(stats.runTime().map(Distribution::count)).contains(3L);
        }
    }

    @Test
    void tasksThatNeverRanHaveNoWait() {
        var pool = create(Flavour.BUILT_POOL, 1);
        occupy(pool);
        execute(pool, 5, NOTHING);

        assertThat(pool.shutdownNow()).hasSize(5);

        assertThat(finalStats(pool).queueWait().map(Distribution::count)).contains(1L);
    }

    @Test
    void aCachedPoolKnowsItsWaits() {
        var cached = (HeddleExecutor) cleanup.manage(HeddleExecutors.newCachedThreadPool(threads));
        cached.setTiming(true);

        for (int task = 1; task <= 3; task++) {
            cached.execute(NOTHING);
            awaitCompleted(cached, task);
            threads.awaitAllParked();
        }

        assertThat(cached.stats().queueWait().map(Distribution::count)).contains(3L);
    }
}
