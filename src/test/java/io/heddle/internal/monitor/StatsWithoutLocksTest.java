package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.PoolStats;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Reachability;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A snapshot takes none of the pool's locks, so it can be had while another thread holds them all. */
class StatsWithoutLocksTest extends PoolFixture {
    @Test
    void ofAPool() {
        var pool = cleanup.manage(HeddleExecutor.builder("locked")
                .threads(1)
                .threadFactory(threads)
                .build());
        occupy(pool);
        var removed = new Probe();
        List.of(removed, NOTHING, NOTHING).forEach(pool::execute);
        pool.remove(removed);

        assertThat(statsWithEveryLockHeld(pool, SegmentList.class).queueSize()).isEqualTo(2);
    }

    @Test
    void ofAScheduler() {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("locked")
                .threads(1)
                .threadFactory(threads)
                .build());
        occupy(scheduler);
        scheduler.execute(NOTHING);
        scheduler.schedule(NOTHING, 1, HOURS);

        assertThat(statsWithEveryLockHeld(scheduler, BriefLock.class).queueSize())
                .isEqualTo(2);
    }

    private PoolStats statsWithEveryLockHeld(HeddlePool pool, Class<?> queueLock) {
        List<Object> parts = List.copyOf(Reachability.objectsReachableFrom(pool));
        assertThat(parts.stream().<Class<?>>map(Object::getClass)).contains(HeapSafeLock.class, queueLock);
        return holding(parts, () -> cleanup.inBackground(pool::stats).result());
    }

    private static PoolStats holding(List<Object> parts, Supplier<PoolStats> reading) {
        if (parts.isEmpty()) {
            return reading.get();
        }
        Object part = parts.get(0);
        Runnable release = acquire(part);
        try {
            if (!part.getClass().getPackageName().startsWith("io.heddle")) {
                return holding(parts.subList(1, parts.size()), reading);
            }
            synchronized (part) {
                return holding(parts.subList(1, parts.size()), reading);
            }
        } finally {
            release.run();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller releases it.
    private static Runnable acquire(Object part) {
        if (part instanceof ReentrantLock lock) {
            lock.lock();
            return lock::unlock;
        }

        if (part instanceof BriefLock lock) {
            lock.lock();
            return lock::unlock;
        }
        return NOTHING;
    }
}
