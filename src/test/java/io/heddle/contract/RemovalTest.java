package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** {@code remove} and {@code purge}. */
class RemovalTest extends PoolFixture {
    @OnEveryPool
    void removeTakesOutAQueuedTaskAndNoOther(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate running = occupy(pool);
        var removed = new Probe();
        var kept = new Probe();
        pool.execute(kept);
        pool.execute(removed);

        assertThat(pool.remove(removed)).isTrue();
        assertThat(pool.remove(removed)).isFalse();
        assertThat(pool.remove(running)).isFalse();
        assertThat(pool.remove(null)).isFalse();

        running.open();
        shutDownAndAwait(pool);
        assertThat(removed.runs()).isZero();
        assertThat(kept.runs()).isOne();
    }

    @OnEveryPool
    void removeMatchesByEqualsAsTheQueueDoes(Subject subject) {
        record Named(String name) implements Runnable {
            @Override
            public void run() {}
        }
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        pool.execute(new Named("twin"));
        pool.execute(new Named("twin"));

        assertThat(pool.remove(new Named("twin"))).isTrue();

        assertThat(pool.getQueue()).hasSize(1);
    }

    @OnEveryPool
    void aSubmittedTaskIsRemovedByItsFutureWhichStaysPending(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        Future<?> future = pool.submit(NOTHING);

        assertThat(pool.remove(NOTHING)).isFalse();
        assertThat(pool.remove((Runnable) future)).isTrue();

        assertThat(future).isNotDone();
    }

    @OnEveryPool
    void cancellingAloneRemovesNothing(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        Future<?> future = pool.submit(NOTHING);

        future.cancel(true);

        assertThat(pool.getQueue().toArray()).containsExactly(future);
    }

    @OnEveryPool
    void purgeDropsCancelledFuturesOfAnyClassAndKeepsTheRestInOrder(Subject subject) {
        class ForeignFuture extends CompletableFuture<Void> implements Runnable {
            @Override
            public void run() {}
        }
        var pool = pool(subject, 1, 1).build();
        occupy(pool);
        var foreign = new ForeignFuture();
        var finished = new ForeignFuture();
        pool.submit(NOTHING).cancel(false);
        Future<?> pending = pool.submit(NOTHING);
        Stream.of(foreign, NOTHING, finished).forEach(pool::execute);
        foreign.cancel(false);
        finished.complete(null);

        pool.purge();

        assertThat(pool.getQueue().toArray()).containsExactly(pending, NOTHING, finished);
    }

    @OnEveryPool
    void removeCanCompleteAPendingTermination(Subject subject) {
        var pool = shutDownWithOnly(subject, NOTHING);

        pool.remove(NOTHING);

        assertThat(pool.isTerminated()).isTrue();
    }

    @OnEveryPool
    void purgeCanCompleteAPendingTermination(Subject subject) {
        var future = new FutureTask<>(NOTHING, null);
        var pool = shutDownWithOnly(subject, future);
        future.cancel(false);

        pool.purge();

        assertThat(pool.isTerminated()).isTrue();
    }

    private ThreadPoolExecutor shutDownWithOnly(Subject subject, Runnable task) {
        var pool = pool(subject, 1, 1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(task);
        pool.shutdown();
        assertThat(pool.isTerminating()).isTrue();
        return pool;
    }
}
