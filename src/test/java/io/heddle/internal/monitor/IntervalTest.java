package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.Distribution;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** Two snapshots subtract. */
class IntervalTest extends ObservationFixture {
    private final HeddlePool pool = create(Flavour.BUILT_POOL, 1);

    @Test
    void anIntervalHasOnlyWhatHappenedBetweenItsSnapshots() {
        assertFails(pool.submit(failing(failure)));
        execute(pool, 4, NOTHING);
        PoolStats earlier = statsAfter(5, pool);
        assertFails(pool.submit(failing(failure)));
        execute(pool, 2, NOTHING);
        shutDownAndAwait(pool);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        PoolStats later = pool.stats();

        PoolStats interval = later.minus(earlier);

        assertCounts(interval, 3, 1, 1);
        assertCounts(pool.stats().minus(later), 0, 0, 0);
        assertThat(interval.queueWait().map(Distribution::count)).contains(3L);
        assertThat(interval.runTime().map(Distribution::count)).contains(3L);
        assertThat(interval.elapsed()).isPositive().isEqualTo(later.elapsed().minus(earlier.elapsed()));
    }

    @Test
    void percentilesLeaveOutEarlierTasks() {
        execute(pool, 100, NOTHING);
        PoolStats earlier = statsAfter(100, pool);
        pool.execute(computing(ofMillis(5)));

        Distribution runs = finalStats(pool).minus(earlier).runTime().orElseThrow();

        assertThat(runs.percentile(0)).isGreaterThan(ofMillis(4)).isEqualTo(runs.percentile(100));
    }

    @Test
    void threadsAndQueueAreThoseOfTheLaterSnapshot() {
        occupy(pool);
        pool.execute(NOTHING);
        PoolStats earlier = pool.stats();
        execute(pool, 2, NOTHING);

        assertThat(pool.stats().minus(earlier))
                .returns(1, PoolStats::threads)
                .returns(1, PoolStats::activeThreads)
                .returns(3, PoolStats::queueSize);
    }

    @Test
    void anIntervalWithoutTasksHasNoDistributions() {
        pool.execute(NOTHING);
        PoolStats earlier = statsAfter(1, pool);

        PoolStats interval = pool.stats().minus(earlier);

        assertThat(interval.queueWait()).isEmpty();
        assertThat(interval.runTime()).isEmpty();
    }

    @Test
    void aSnapshotOfAnotherPoolIsRefusedEvenIfTheNameIsTheSame() {
        PoolStats other = create(Flavour.BUILT_POOL, 1).stats();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.stats().minus(other))
                .withMessageContaining("same pool");
    }

    @Test
    void snapshotsInTheWrongOrderAreRefused() {
        PoolStats earlier = pool.stats();
        pool.execute(computing(ofMillis(1)));
        PoolStats later = finalStats(pool);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> earlier.minus(later))
                .withMessageContaining("must not be later");
    }

    @Test
    void intervalsAndNullAreRefused() {
        PoolStats snapshot = pool.stats();
        PoolStats interval = snapshot.minus(snapshot);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> interval.minus(snapshot))
                .withMessageContaining("interval");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> snapshot.minus(interval))
                .withMessageContaining("interval");
        assertThatThrownBy(() -> snapshot.minus(null))
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("earlier");
    }
}
