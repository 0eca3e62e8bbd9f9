package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.PoolStats;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The threads and the queue, as a snapshot shows them. */
class LevelsTest extends ObservationFixture {
    @OnEveryFlavour
    void aNewPoolHasNothingToShow(Flavour flavour) {
        PoolStats stats = create(flavour, 3).stats();

        assertThat(List.of(stats.threads(), stats.activeThreads(), stats.largestThreads(), stats.queueSize()))
                .containsOnly(0);
        assertThat(stats.coreThreads()).isEqualTo(3);
        assertCounts(stats, 0, 0, 0);
        assertThat(stats.name().orElseThrow())
                .startsWith(flavour.isBuilt() ? "observed" : Flavour.class.getName() + ".create(");
    }

    @OnEveryFlavour
    void aSnapshotOfABusyPoolDoesNotChangeWithThePool(Flavour flavour) {
        var pool = create(flavour, 2);
        Gate first = occupy(pool);
        Gate second = occupy(pool);
        execute(pool, 5, NOTHING);

        PoolStats busy = pool.stats();
        first.open();
        second.open();

        assertThat(statsAfter(7, pool)).returns(2, PoolStats::threads).returns(0, PoolStats::queueSize);
        assertThat(busy)
                .returns(2, PoolStats::threads)
                .returns(2, PoolStats::activeThreads)
                .returns(5, PoolStats::queueSize)
                .returns(0L, PoolStats::completed);
    }

    @OnEveryFlavour
    void theLargestSizeOutlivesTheThreads(Flavour flavour) {
        var pool = create(flavour, 3);
        List.of(occupy(pool), occupy(pool), occupy(pool)).forEach(Gate::open);

        assertThat(finalStats(pool)).returns(0, PoolStats::threads).returns(3, PoolStats::largestThreads);
    }

    @Test
    void theLimitsFollowAResize() {
        var pool = cleanup.manage(
                HeddleExecutor.builder("resized").threads(1, 2).queueCapacity(0).build());
        assertThat(pool.stats().queueCapacity()).isZero();

        pool.resize(3, 4, 5);

        assertThat(pool.stats())
                .returns(3, PoolStats::coreThreads)
                .returns(4, PoolStats::maxThreads)
                .returns(5, PoolStats::queueCapacity);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, Integer.MAX_VALUE})
    void aUsersQueueShowsItsSizeAndCapacity(int capacity) {
        var pool = construct(1, 1, new LinkedBlockingQueue<>(capacity));
        occupy(pool);
        execute(pool, 3, NOTHING);

        assertThat(pool.stats()).returns(3, PoolStats::queueSize).returns(capacity, PoolStats::queueCapacity);
    }

    @Test
    void aRemovedTaskLeavesTheQueueSize() {
        var pool = construct(1, 1, new HeddleQueue<>());
        occupy(pool);
        var removed = new Probe();
        List.of(NOTHING, removed, NOTHING).forEach(pool::execute);

        pool.remove(removed);

        assertThat(pool.stats().queueSize()).isEqualTo(2);
    }

    @OnEveryScheduler
    void aSchedulersQueueHasNoBoundAndHoldsTimersDueOrNot(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        occupy(scheduler);
        scheduler.execute(NOTHING);
        scheduler.schedule(NOTHING, 1, HOURS);

        assertThat(scheduler.stats())
                .returns(2, PoolStats::queueSize)
                .returns(Integer.MAX_VALUE, PoolStats::queueCapacity);
    }
}
