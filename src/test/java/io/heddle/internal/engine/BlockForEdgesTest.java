package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Rejections;
import io.heddle.testing.Caller;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Back-pressure where room comes from no worker, or cannot come at all. */
class BlockForEdgesTest extends BothQueuesFixture {
    private final RejectedExecutionHandler blocking = Rejections.blockFor(AN_HOUR);

    private void assertThatItMakesRoom(BiConsumer<HeddleExecutor, Future<?>> action) {
        var pool = pool(options -> options.threads(1).queueCapacity(1).whenFull(blocking));
        occupy(pool);
        Future<?> queued = pool.submit(NOTHING);
        Caller<Object> submitter = cleanup.runInBackground(() -> pool.execute(NOTHING));
        awaitParked(submitter.thread());

        action.accept(pool, queued);

        assertThat(submitter.thrown()).isNull();
        assertThat(pool.getQueue()).contains(NOTHING);
    }

    @Test
    void removingATaskMakesRoom() {
        assertThatItMakesRoom((pool, queued) -> pool.remove((Runnable) queued));
    }

    @Test
    void cancellingATaskMakesRoom() {
        assertThatItMakesRoom((pool, queued) -> queued.cancel(false));
    }

    @Test
    void clearingTheQueueMakesRoom() {
        assertThatItMakesRoom((pool, queued) -> pool.getQueue().clear());
    }

    @Test
    void raisingTheCapacityMakesRoom() {
        assertThatItMakesRoom((pool, queued) -> pool.resize(1, 1, 2));
    }

    @Test
    void aTimeoutOfZeroDoesNotWait() {
        var pool = pool(options -> options.threads(1).queueCapacity(0).whenFull(Rejections.blockFor(Duration.ZERO)));
        occupy(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("\"orders\"", "it is full");
    }

    @Test
    void poolsThatAreNeverFullRejectAtOnceAfterShutdown() {
        for (ThreadPoolExecutor pool : List.of(
                new HeddleExecutor(1, 1, 0, SECONDS, new PriorityBlockingQueue<>(), blocking),
                new HeddleExecutor(1, 1, 0, SECONDS, new LinkedTransferQueue<>(), blocking),
                new HeddleScheduledExecutor(1, blocking))) {
            pool.shutdown();

            assertThatThrownBy(() -> pool.execute(NOTHING))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("it is shut down");
            assertThat(pool.getQueue()).isEmpty();
        }
    }

    @Test
    void onTheJdksPoolItSaysThatItCannotWork() {
        var pool = pool(Subject.JDK, 1, 1).capacity(1).build();
        pool.setRejectedExecutionHandler(blocking);
        saturate(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("Rejections.blockFor(PT1H) needs a Heddle pool");
    }

    @Test
    void theTimeoutIsChecked() {
        assertThatNullPointerException()
                .isThrownBy(() -> Rejections.blockFor(null))
                .withMessageContaining("timeout");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rejections.blockFor(Duration.ofNanos(-1)))
                .withMessageContaining("timeout");
    }
}
