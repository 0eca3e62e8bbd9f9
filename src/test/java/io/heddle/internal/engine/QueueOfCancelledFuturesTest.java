package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Cancelled futures that the pool made do not keep new tasks out of a bounded queue. */
class QueueOfCancelledFuturesTest extends PoolFixture {
    @ShowsJdkFault
    void theJdkRejectsThoughEveryQueuedFutureIsCancelled() {
        var pool = busy(pool(Subject.JDK, 1, 1).capacity(2));
        pool.submit(NOTHING).cancel(false);
        pool.submit(NOTHING).cancel(false);

        assertRejects(pool);
    }

    @OnHeddle
    void aQueueFullOfCancelledFuturesAccepts(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(3));
        pool.submit(NOTHING).cancel(false);
        pool.submit(NOTHING, "result").cancel(true);
        pool.submit(() -> "result").cancel(false);

        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @OnHeddle
    void thereIsRoomAsSoonAsAFutureIsSeenToBeCancelled(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(1));
        var toCancel = new SynchronousQueue<Future<?>>();
        int rounds = 2_000;
        cleanup.inBackground(() -> {
            for (int round = 0; round < rounds; round++) {
                toCancel.take().cancel(false);
            }
            return null;
        });

        assertThatNoException().isThrownBy(() -> {
            for (int round = 0; round < rounds; round++) {
                Future<?> future = pool.submit(NOTHING);
                toCancel.put(future);
                assertThatThrownBy(future::get).isInstanceOf(CancellationException.class);
            }
        });
    }

    @OnHeddle
    void oneCancelledFutureMakesRoomForOneTaskEveryTime(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(2));
        Future<?> live = pool.submit(NOTHING);
        Future<?> latest = pool.submit(NOTHING);

        for (int round = 0; round < 10; round++) {
            assertRejects(pool);
            latest.cancel(false);
            latest = pool.submit(NOTHING);
            assertThat(pool.getQueue().toArray()).containsExactly(live, latest);
        }
    }

    @OnHeddle
    void futuresThatInvokeAllCancelledMakeRoom(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(1));
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> pool.invokeAll(List.of(() -> 1))).isInstanceOf(InterruptedException.class);

        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @OnHeddle
    void futuresThatInvokeAnyCancelledMakeRoom(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(1));
        assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1), 1, MILLISECONDS))
                .isInstanceOf(TimeoutException.class);

        pool.execute(NOTHING);

        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @OnHeddle
    void discardOldestSparesALiveTaskWhileThereIsACancelledOne(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(2).handler(new DiscardOldestPolicy()));
        Future<?> oldest = pool.submit(NOTHING);
        pool.submit(NOTHING).cancel(false);

        pool.execute(NOTHING);

        assertThat(pool.getQueue().toArray()).containsExactly(oldest, NOTHING);
    }

    @OnHeddle
    void theQueueIsSearchedOnlyIfAFutureWasCancelledSinceTheLastSearch(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(2));
        var bystander = new WatchedFuture();
        pool.execute(bystander);
        Future<?> future = pool.submit(NOTHING);

        assertRejects(pool);
        assertThat(bystander.inspections).hasValue(0);

        future.cancel(false);
        pool.execute(NOTHING);
        assertThat(bystander.inspections.getAndSet(0)).isPositive();

        assertRejects(pool);
        assertThat(bystander.inspections).hasValue(0);
    }

    /** Else a saturated pool would search its whole queue on every submission. */
    @OnHeddle
    void cancellingADiscardedFutureDoesNotCauseASearch(Subject subject) {
        var pool = busy(pool(subject, 1, 1).capacity(1).handler(new DiscardPolicy()));
        var bystander = new WatchedFuture();
        pool.execute(bystander);

        for (int i = 0; i < 10; i++) {
            assertThat(pool.submit(NOTHING)).isCancelled();
        }

        assertThat(bystander.inspections).hasValue(0);
    }

    private ThreadPoolExecutor busy(PoolRecipe recipe) {
        var pool = recipe.build();
        occupy(pool);
        return pool;
    }

    private static void assertRejects(ThreadPoolExecutor pool) {
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    private static final class WatchedFuture extends FutureTask<Void> {
        final AtomicInteger inspections = new AtomicInteger();

        WatchedFuture() {
            super(NOTHING, null);
        }

        @Override
        public boolean isCancelled() {
            inspections.incrementAndGet();
            return super.isCancelled();
        }
    }

    @Test
    void aLongQueueIsPurgedOfOneButIsNotReadAgainForEachCancellation() {
        int length = 20_000;
        int rounds = 2_000;
        var purges = new AtomicInteger();
        var queue = new LinkedBlockingQueue<Runnable>(length) {
            @Override
            public boolean removeIf(Predicate<? super Runnable> filter) {
                purges.incrementAndGet();
                return super.removeIf(filter);
            }
        };
        var pool = pool(Subject.HEDDLE, 1, 1)
                .queue(queue)
                .handler((task, refusing) -> {})
                .build();
        occupy(pool);
        List<Future<?>> futures = Stream.<Future<?>>generate(() -> pool.submit(NOTHING))
                .limit(length)
                .toList();
        futures.get(length - 1).cancel(false);
        assertThat(queue.contains((Runnable) pool.submit(NOTHING))).isTrue();

        for (Future<?> future : futures.subList(0, rounds)) {
            future.cancel(false);
            pool.execute(NOTHING);
            pool.execute(NOTHING);
        }

        assertThat(purges.get()).isBetween(2, rounds / 10);
    }
}
