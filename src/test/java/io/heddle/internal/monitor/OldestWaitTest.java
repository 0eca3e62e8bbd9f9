package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import io.heddle.Lane;
import io.heddle.testing.Gate;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** The age of the oldest queued task lies between two readings of the clock, whatever the machine's speed. */
class OldestWaitTest extends ObservationFixture {
    private static final long PRECISION_NANOS = 16;

    private HeddleExecutor built() {
        return (HeddleExecutor) create(Flavour.BUILT_POOL, 1);
    }

    private static void assertFollows(HeddlePool pool, Runnable submitOldest, Runnable submitAnother) {
        assertThat(pool.stats().oldestWait()).isEmpty();
        long before = System.nanoTime();
        submitOldest.run();
        long after = System.nanoTime();
        computing(Duration.ofMillis(5)).run();
        submitAnother.run();

        long least = System.nanoTime() - after - PRECISION_NANOS;
        Duration wait = pool.stats().oldestWait().orElseThrow();

        assertThat(wait.toNanos()).isBetween(least, System.nanoTime() - before + PRECISION_NANOS);
    }

    @OnEveryFlavour
    void withOrWithoutTiming(Flavour flavour) {
        var pool = create(flavour, 1);
        Gate gate = occupy(pool);

        assertFollows(pool, () -> pool.execute(NOTHING), () -> pool.execute(NOTHING));

        gate.open();
        assertThat(statsAfter(3, pool).oldestWait()).isEmpty();
    }

    @Test
    void behindAKeyWhileOtherWorkersAreIdle() {
        var pool = create(Flavour.BUILT_POOL, 2);
        Lane key = ((HeddleExecutor) pool).lane().inOrder("key");
        occupy(key);

        assertFollows(pool, () -> key.execute(NOTHING), () -> key.execute(NOTHING));
    }

    @Test
    void inALane() {
        var pool = built();
        occupy(pool.lane());

        assertFollows(pool, () -> pool.lane().run(NOTHING), () -> pool.execute(NOTHING));
    }

    @Test
    void whenAMoreUrgentTaskIsFirst() {
        var pool = built();
        occupy(pool);

        assertFollows(
                pool,
                () -> pool.lane().priority(-1).execute(NOTHING),
                () -> pool.lane().priority(9).execute(NOTHING));
    }

    @Test
    void itRisesInAHangThatFollowsAFlood() {
        var pool = construct(1, 1, new HeddleQueue<>());
        Gate hang = cleanup.gate();
        execute(pool, 300_000, NOTHING);
        pool.execute(hang);
        pool.execute(NOTHING);
        hang.awaitArrival();

        Duration first = pool.stats().oldestWait().orElseThrow();
        computing(Duration.ofMillis(5)).run();

        assertThat(pool.stats().oldestWait().orElseThrow()).isGreaterThan(first.plusMillis(4));
    }

    @OnEveryScheduler
    void aTimerThatIsNotDueDoesNotWait(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        scheduler.schedule(NOTHING, 2, HOURS);
        occupy(scheduler);
        scheduler.schedule(NOTHING, 1, HOURS);
        assertThat(scheduler.stats().oldestWait()).isEmpty();

        scheduler.schedule(NOTHING, 30, MILLISECONDS);

        eventually(() -> assertThat(scheduler.stats().oldestWait()).isPresent());
    }

    @Test
    void itIsAbsentForAQueueThatIsNotHeddles() {
        var pool = construct(1, 1, new LinkedBlockingQueue<>());
        occupy(pool);
        pool.execute(NOTHING);

        assertThat(pool.stats().oldestWait()).isEmpty();
    }
}
