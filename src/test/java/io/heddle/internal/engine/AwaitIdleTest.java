package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AwaitIdleTest extends BothQueuesFixture {
    enum Shape {
        BUILDER,
        FIXED,
        CACHED,
        OVER_A_JDK_QUEUE
    }

    private HeddleExecutor poolOf(Shape shape) {
        return cleanup.manage(
                switch (shape) {
                    case BUILDER -> pool(options -> options.threads(3));
                    case FIXED -> (HeddleExecutor) HeddleExecutors.newFixedThreadPool(3, threads);
                    case CACHED -> (HeddleExecutor) HeddleExecutors.newCachedThreadPool(threads);
                    case OVER_A_JDK_QUEUE -> new HeddleExecutor(3, 3, 0, SECONDS, new LinkedBlockingQueue<>(), threads);
                });
    }

    @ParameterizedTest
    @EnumSource
    void itIsFalseWhileATaskRunsAndLeavesThePoolOpen(Shape shape) throws InterruptedException {
        var pool = poolOf(shape);
        assertThat(pool.awaitIdle(Duration.ZERO)).isTrue();
        Gate gate = occupy(pool);

        assertThat(pool.awaitIdle(Duration.ofMillis(5))).isFalse();

        gate.open();
        assertThat(pool.awaitIdle(AN_HOUR)).isTrue();
        assertThat(pool.awaitIdle(Duration.ZERO)).isTrue();
        assertThat(gate.wasInterrupted()).isFalse();
        resultOf(pool.submit(NOTHING));
        shutDownAndAwait(pool);
        assertThat(pool.awaitIdle(Duration.ZERO)).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void itWaitsForWhatTasksSubmitAndInterruptsNone(Shape shape) throws InterruptedException {
        var pool = poolOf(shape);
        var uninterrupted = new AtomicInteger();

        for (int round = 1; round <= 300; round++) {
            pool.execute(() -> pool.execute(() -> uninterrupted.addAndGet(Thread.interrupted() ? 0 : 1)));
            assertThat(pool.awaitIdle(AN_HOUR)).isTrue();
            assertThat(uninterrupted).hasValue(round);
        }
    }

    @Test
    @SuppressWarnings("serial") // Never serialized.
    void aTaskThatAWorkerHasTakenAndNotYetStartedCounts() throws InterruptedException {
        Gate inHand = cleanup.stubbornGate();
        var queue = new LinkedBlockingQueue<Runnable>() {
            @Override
            public Runnable take() throws InterruptedException {
                Runnable task = super.take();
                inHand.run();
                return task;
            }
        };
        var pool = cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, queue, threads));
        pool.prestartCoreThread();
        pool.execute(NOTHING);
        inHand.awaitArrival();

        assertThat(pool.awaitIdle(Duration.ZERO)).isFalse();
    }

    @Test
    void itCanBeInterruptedAndRefusesToWaitForItself() {
        var pool = poolOf(Shape.BUILDER);
        occupy(pool);
        Caller<Boolean> waiter = cleanup.inBackground(() -> pool.awaitIdle(AN_HOUR));

        waiter.thread().interrupt();

        assertThat(waiter.thrown()).isInstanceOf(InterruptedException.class);
        assertThatThrownBy(() -> resultOf(pool.submit(() -> pool.awaitIdle(AN_HOUR))))
                .cause()
                .hasMessageContaining("own tasks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.awaitIdle(Duration.ofNanos(-1)))
                .withMessageContaining("timeout");
    }

    @Test
    void askingAgainAndAgainDoesNotKeepIdleThreadsAlive() throws InterruptedException {
        var pool = pool(options -> options.threads(0, 1).keepAlive(Duration.ofMillis(200)));
        pool.execute(NOTHING);

        while (pool.getPoolSize() > 0) {
            assertThat(pool.awaitIdle(AN_HOUR)).isTrue();
        }
    }

    @Test
    void itWaitsUntilTheListenerHasHeardOfAMissedDeadline() throws InterruptedException {
        needsOneQueue();
        Gate listener = cleanup.gate();
        var pool = pool(options -> options.onFailure(failure -> listener.run()));
        pool.lane().deadline(Duration.ofMillis(1)).execute(cleanup.gate());
        listener.awaitArrival();

        assertThat(pool.awaitIdle(Duration.ofMillis(50))).isFalse();

        listener.open();
        assertThat(pool.awaitIdle(AN_HOUR)).isTrue();
    }
}
