package io.heddle.internal.diagnosis;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitParked;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.PoolFixture;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class WatchTest extends PoolFixture {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final HeddleExecutor pool = cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, queue, threads));

    private double blockedWorkers() {
        WatchedPool watched = PoolRegistry.all().stream()
                .filter(member -> member.pool == pool)
                .findAny()
                .orElseThrow()
                .watched;
        var watch = new Watch(watched, true);
        watch.look();
        Load.Work work = watch.finish().work();
        return work.busy() - work.computing();
    }

    @Test
    void aWorkerThatWaitsInATaskIsBlocked() {
        awaitParked(occupy(pool).awaitArrival());
        pool.execute(NOTHING);

        assertThat(blockedWorkers()).isEqualTo(1);
    }

    /** More threads would only make that wait longer. */
    @Test
    void aWorkerThatWaitsForTheQueuesLockIsNot() {
        Gate gate = occupy(pool);
        pool.execute(NOTHING);
        var shares = new ArrayList<Double>();

        queue.drainTo(new ArrayList<>() {
            /** Runs under the lock that takers need. */
            @Override
            public boolean add(Runnable task) {
                gate.open();
                awaitCompleted(pool, 1);
                awaitParked(gate.awaitArrival());
                return shares.add(blockedWorkers());
            }
        });

        assertThat(shares).containsExactly(0.0);
    }
}
