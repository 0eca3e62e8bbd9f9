package io.heddle.contract;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.Subject;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;

/** The live setters, and the retirement of idle workers. */
class ResizingTest extends PoolFixture {
    @OnEveryPool
    void theGettersReturnWhatWasSet(Subject subject) {
        var pool = pool(subject, 1, 1).build();

        pool.setMaximumPoolSize(Integer.MAX_VALUE);
        pool.setCorePoolSize(7);
        pool.setKeepAliveTime(1_500, MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);

        assertThat(pool.getMaximumPoolSize()).isEqualTo(Integer.MAX_VALUE);
        assertThat(pool.getCorePoolSize()).isEqualTo(7);
        assertThat(pool.getKeepAliveTime(MILLISECONDS)).isEqualTo(1_500);
        assertThat(pool.getKeepAliveTime(SECONDS)).isOne();
        assertThat(pool.allowsCoreThreadTimeOut()).isTrue();
        pool.allowCoreThreadTimeOut(false);
        assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
    }

    @OnEveryPool
    void loweringTheMaximumRetiresWorkersThatAreAlreadyIdle(Subject subject) {
        var pool = idleAtFourThreads(pool(subject, 1, 4));

        pool.setMaximumPoolSize(2);

        assertSettlesAt(pool, 2);
    }

    @OnEveryPool
    void loweringTheMaximumRetiresBusyWorkersAsTheyFinish(Subject subject) {
        var pool = pool(subject, 1, 4).capacity(1).build();
        Gate gate = saturate(pool);

        pool.setMaximumPoolSize(2);

        assertThat(pool.getPoolSize()).isEqualTo(4);
        gate.open();
        assertSettlesAt(pool, 2);
    }

    @OnEveryPool
    void raisingTheMaximumLetsAFullPoolGrow(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        saturate(pool);

        pool.setMaximumPoolSize(2);

        assertThat(pool.getPoolSize()).isOne();
        occupy(pool);
        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    @OnEveryPool
    void loweringTheKeepAliveAppliesToWorkersThatAreAlreadyIdle(Subject subject) {
        var pool = idleAtFourThreads(pool(subject, 2, 4));

        pool.setKeepAliveTime(1, MILLISECONDS);

        assertSettlesAt(pool, 2);
    }

    @OnEveryPool
    void enablingCoreTimeoutAppliesToWorkersThatAreAlreadyIdle(Subject subject) {
        var pool = idleAtFourThreads(pool(subject, 4, 4).keepAliveMillis(1));

        pool.allowCoreThreadTimeOut(true);

        assertSettlesAt(pool, 0);
        assertThat(resultOf(pool.submit(() -> "still serving"))).isEqualTo("still serving");
    }

    @OnEveryPool
    void loweringTheCoreLetsIdleWorkersTimeOut(Subject subject) {
        var pool = idleAtFourThreads(pool(subject, 4, 4).keepAliveMillis(1));

        pool.setCorePoolSize(1);

        assertSettlesAt(pool, 1);
    }

    @OnEveryPool
    void aWorkerDoesNotRetireBeforeItsKeepAliveHasPassed(Subject subject) {
        var pool = pool(subject, 0, 1).keepAliveMillis(20).build();

        long lastBusy = resultOf(pool.submit(System::nanoTime));
        awaitDeath(threads.made().get(0));

        assertThat(System.nanoTime() - lastBusy).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(20));
    }

    @OnEveryPool
    void theLongestKeepAliveDoesNotOverflow(Subject subject) {
        var pool = idleAtFourThreads(pool(subject, 0, 4).keepAliveMillis(Long.MAX_VALUE));

        assertThat(pool.getKeepAliveTime(NANOSECONDS)).isEqualTo(Long.MAX_VALUE);
        assertThat(pool.getPoolSize()).isEqualTo(4);
    }

    @OnEveryPool
    void raisingTheCoreStartsNoMoreThreadsThanTheIncrease(Subject subject) {
        var pool = pool(subject, 1, 10).build();
        occupy(pool);
        Gate backlog = cleanup.gate();
        IntStream.range(0, 5).forEach(i -> pool.execute(backlog));

        pool.setCorePoolSize(3);

        backlog.awaitArrivals(2);
        assertThat(threads.made()).hasSize(3);
    }

    @OnEveryPool
    void raisingTheCoreStartsNoMoreThreadsThanThereAreQueuedTasks(Subject subject) {
        var pool = pool(subject, 1, 10).build();
        occupy(pool);
        Gate backlog = cleanup.gate();
        pool.execute(backlog);
        pool.execute(backlog);

        pool.setCorePoolSize(6);
        backlog.awaitArrivals(2);
        pool.setCorePoolSize(10);

        assertThat(threads.made()).hasSize(3);
    }

    @OnEveryPool
    void workersThatTimeOutTogetherNeverGoBelowTheCore(Subject subject) {
        for (int keepAlive = 0; keepAlive <= 1; keepAlive++) {
            var pool =
                    pool(subject, 3, 12).capacity(1).keepAliveMillis(keepAlive).build();
            int madeEarlier = threads.made().size();

            saturate(pool).open();

            assertSettlesAt(pool, 3);
            assertThat(threads.made()).as("none left and was replaced").hasSize(madeEarlier + 12);
            shutDownAndAwait(pool);
        }
    }

    private ThreadPoolExecutor idleAtFourThreads(PoolRecipe recipe) {
        var pool = recipe.capacity(1).build();
        saturate(pool).open();
        awaitCompleted(pool, 5);
        threads.awaitAllParked();
        return pool;
    }

    private void assertSettlesAt(ThreadPoolExecutor pool, int size) {
        eventually(() -> assertThat(threads.alive()).hasSize(size));
        threads.awaitAllParked();
        assertThat(pool.getPoolSize()).isEqualTo(size);
    }
}
