package io.heddle.internal.monitor;

import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.PoolStats;
import io.heddle.testing.PoolFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** A base for tests of what a pool says about itself. */
abstract class ObservationFixture extends PoolFixture {
    final RuntimeException failure = new IllegalStateException("planted: the task fails");

    final HeddlePool create(Flavour flavour, int size) {
        return cleanup.manage(flavour.create(size, threads));
    }

    final HeddleScheduledExecutor createScheduler(Flavour flavour, int size) {
        return (HeddleScheduledExecutor) create(flavour, size);
    }

    final HeddleExecutor construct(int core, int max, BlockingQueue<Runnable> queue) {
        return cleanup.manage(new HeddleExecutor(core, max, 1, HOURS, queue, threads));
    }

    /** Reads the future too, so that a pool from a builder does not log it as unread. */
    final void assertFails(Future<?> future) {
        assertThatThrownBy(() -> resultOf(future))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
    }

    static void execute(Executor pool, int times, Runnable task) {
        for (int i = 0; i < times; i++) {
            pool.execute(task);
        }
    }

    /** Waits until exactly this many tasks have completed and none is running. */
    static PoolStats statsAfter(long completed, HeddlePool pool) {
        eventually(() -> assertThat(pool.stats())
                .returns(completed, PoolStats::completed)
                .returns(0, PoolStats::activeThreads));
        return pool.stats();
    }

    static PoolStats finalStats(HeddlePool pool) {
        shutDownAndAwait(pool);
        return pool.stats();
    }

    static void assertCounts(PoolStats stats, long completed, long failed, long rejected) {
        assertThat(List.of(stats.completed(), stats.failed(), stats.rejected()))
                .as("completed, failed and rejected")
                .containsExactly(completed, failed, rejected);
    }

    /** A task that keeps a processor for at least this long. */
    static Runnable computing(Duration duration) {
        long nanos = duration.toNanos();
        return () -> {
            long start = System.nanoTime();
            while (System.nanoTime() - start < nanos) {
                Thread.onSpinWait();
            }
        };
    }

    /** A task that blocks for about this long, as one that calls a server does. */
    static Runnable blocking(Duration duration) {
        return () -> LockSupport.parkNanos(duration.toNanos());
    }
}
