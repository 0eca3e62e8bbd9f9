package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.heddle.HeddleQueue;
import io.heddle.testing.Gate;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** A pool with nothing wrong has no findings. */
class HealthyPoolTest extends ObservationFixture {
    @OnEveryFlavour
    void whenNewIdleOrTerminated(Flavour flavour) {
        var pool = create(flavour, 2);
        assertThat(pool.diagnose()).isEmpty();

        assertFails(pool.submit(failing(failure)));
        statsAfter(1, pool);
        assertThat(pool.diagnose(ofNanos(1))).isEmpty();

        shutDownAndAwait(pool);
        assertThat(pool.diagnose(ofNanos(1))).isEmpty();
    }

    @OnEveryFlavour
    void whenEveryThreadIsBusyButNothingWaits(Flavour flavour) {
        var pool = create(flavour, 2);
        occupy(pool);
        occupy(pool);

        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void whenBelowItsMaximumWithNothingWaiting() {
        var pool = construct(1, 100, new ArrayBlockingQueue<>(100));
        occupy(pool);

        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void whileItComputesItsWayThroughABatch() {
        assumeThat(Runtime.getRuntime().availableProcessors())
                .as("one thread leaves a processor free")
                .isGreaterThan(1);
        var pool = construct(1, 1, new HeddleQueue<>());
        assertThat(pool.diagnose()).isEmpty();

        execute(pool, 20_000, computing(ofMillis(1)));

        assertThat(pool.diagnose()).isEmpty();
    }

    @OnEveryScheduler
    void whenFarTimersPileUpBehindABusyThread(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        occupy(scheduler);

        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 200; i++) {
                scheduler.schedule(NOTHING, 1, HOURS);
            }
            assertThat(scheduler.diagnose()).isEmpty();
        }
    }

    @Test
    void whenOneOfTwoWorkersWaitsForTheOther() {
        var pool = construct(2, 2, new HeddleQueue<>());
        Gate gate = cleanup.gate();
        Future<?> awaited = pool.submit(gate);
        pool.submit(() -> resultOf(awaited));
        gate.awaitArrival();
        threads.awaitAllParked();

        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void whenEveryWorkerWaitsOnAnotherPool() {
        Future<?> awaited = construct(1, 1, new HeddleQueue<>()).submit(cleanup.gate());
        var pool = construct(1, 1, new HeddleQueue<>());
        pool.submit(() -> resultOf(awaited));
        threads.awaitAllParked();

        assertThat(pool.diagnose()).isEmpty();
    }
}
