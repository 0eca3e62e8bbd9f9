package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Subject;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.stream.IntStream;

/** The statistics, and {@code toString}. */
class CountersTest extends PoolFixture {
    private record Counts(int poolSize, int active, long completed, long tasks) {
        static Counts of(ThreadPoolExecutor pool) {
            return new Counts(
                    pool.getPoolSize(), pool.getActiveCount(), pool.getCompletedTaskCount(), pool.getTaskCount());
        }
    }

    @OnEveryPool
    void aNewPoolCountsNothing(Subject subject) {
        var pool = pool(subject, 2, 4).build();

        assertThat(Counts.of(pool)).isEqualTo(new Counts(0, 0, 0, 0));
        assertThat(pool.getLargestPoolSize()).isZero();
    }

    @OnEveryPool
    void theTaskCountIsCompletedPlusActivePlusQueued(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        IntStream.range(0, 5).forEach(i -> pool.execute(NOTHING));
        awaitCompleted(pool, 5);
        assertThat(Counts.of(pool)).isEqualTo(new Counts(2, 0, 5, 5));

        occupy(pool);
        assertThat(Counts.of(pool)).isEqualTo(new Counts(2, 1, 5, 6));

        occupy(pool);
        pool.execute(NOTHING);
        pool.getQueue().add(NOTHING);
        assertThat(Counts.of(pool)).isEqualTo(new Counts(2, 2, 5, 9));
    }

    @OnEveryPool
    void theTaskCountFallsOnRemoveAndPurge(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        pool.execute(NOTHING);
        pool.submit(NOTHING).cancel(false);
        assertThat(pool.getTaskCount()).isEqualTo(3);

        pool.remove(NOTHING);
        assertThat(pool.getTaskCount()).isEqualTo(2);

        pool.purge();
        assertThat(pool.getTaskCount()).isOne();
    }

    @OnEveryPool
    void rejectedAndCallerRunTasksAreNotCounted(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        saturate(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        pool.setRejectedExecutionHandler(new CallerRunsPolicy());
        pool.execute(NOTHING);

        assertThat(Counts.of(pool)).isEqualTo(new Counts(1, 1, 0, 2));
    }

    @OnEveryPool
    void theCountsAreExactFromInsideARunningTask(Subject subject) {
        var pool = pool(subject, 1, 1).build();

        for (int earlier = 0; earlier < 100; earlier++) {
            assertThat(resultOf(pool.submit(() -> Counts.of(pool)))).isEqualTo(new Counts(1, 1, earlier, earlier + 1L));
        }
    }

    @OnEveryPool
    void aTaskThatThrowsCountsAsCompleted(Subject subject) {
        var pool = pool(subject, 1, 1).build();

        pool.execute(throwing(new IllegalStateException()));
        threads.takeUncaught();
        shutDownAndAwait(pool);

        assertThat(pool.getCompletedTaskCount()).isOne();
    }

    @OnEveryPool
    void aTaskWhoseBeforeExecuteThrowsCountsAsCompleted(Subject subject) {
        var pool = pool(subject, 1, 1)
                .beforeExecute((thread, task) -> {
                    throw new IllegalStateException();
                })
                .build();

        pool.execute(NOTHING);
        threads.takeUncaught();
        shutDownAndAwait(pool);

        assertThat(pool.getCompletedTaskCount()).isOne();
    }

    @OnEveryPool
    void aCancelledFutureThatAWorkerDequeuesCountsAsCompleted(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        pool.submit(NOTHING).cancel(false);

        gate.open();
        shutDownAndAwait(pool);

        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }

    @OnEveryPool
    void aTaskIsActiveUntilAfterExecuteReturns(Subject subject) {
        Gate hook = cleanup.gate();
        var pool =
                pool(subject, 1, 1).afterExecute((task, thrown) -> hook.run()).build();

        pool.execute(NOTHING);
        hook.awaitArrival();
        assertThat(Counts.of(pool)).isEqualTo(new Counts(1, 1, 0, 1));

        hook.open();
        awaitCompleted(pool, 1);
    }

    @OnEveryPool
    void retiredWorkersLeaveTheirCountsBehind(Subject subject) {
        var pool = pool(subject, 0, 3).capacity(1).keepAliveMillis(1).build();

        saturate(pool).open();
        awaitCompleted(pool, 4);
        awaitPoolSize(pool, 0);

        assertThat(Counts.of(pool)).isEqualTo(new Counts(0, 0, 4, 4));
        assertThat(pool.getLargestPoolSize()).isEqualTo(3);
    }

    @OnEveryPool
    void aTerminatedPoolKeepsItsTotalsAndItsLargestSize(Subject subject) {
        var pool = pool(subject, 1, 3).capacity(2).build();

        saturate(pool).open();
        shutDownAndAwait(pool);

        assertThat(Counts.of(pool)).isEqualTo(new Counts(0, 0, 5, 5));
        assertThat(pool.getLargestPoolSize()).isEqualTo(3);
    }

    @OnEveryPool
    void toStringGivesTheStateAndTheCounts(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        assertThat(pool).hasToString(description(pool, "Running", 0, 0, 0, 0));

        IntStream.range(0, 3).forEach(i -> pool.execute(NOTHING));
        awaitCompleted(pool, 3);
        assertThat(pool).hasToString(description(pool, "Running", 1, 0, 0, 3));

        Gate gate = cleanup.stubbornGate();
        pool.execute(gate);
        gate.awaitArrival();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        pool.shutdown();
        assertThat(pool).hasToString(description(pool, "Shutting down", 1, 1, 2, 3));

        pool.shutdownNow();
        assertThat(pool).hasToString(description(pool, "Shutting down", 1, 1, 0, 3));

        gate.open();
        awaitTermination(pool);
        awaitDescriptionSettled(subject);
        assertThat(pool).hasToString(description(pool, "Terminated", 0, 0, 0, 4));
    }

    @OnEveryPool
    void toStringNamesTheSubclass(Subject subject) {
        var pool = pool(subject, 1, 1).terminated(self -> {}).build();

        assertThat(pool.getClass()).isNotEqualTo(subject.poolClass());
        assertThat(pool).hasToString(description(pool, "Running", 0, 0, 0, 0));
    }

    private static String description(Object pool, String state, int size, int active, int queued, int completed) {
        return "%s@%x[%s, pool size = %s, active threads = %s, queued tasks = %s, completed tasks = %s]"
                .formatted(pool.getClass().getName(), pool.hashCode(), state, size, active, queued, completed);
    }
}
