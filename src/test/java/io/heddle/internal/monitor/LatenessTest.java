package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Distribution;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Internals;
import io.heddle.testing.ManualClock;
import io.heddle.testing.PoolFixture;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A scheduler's wait is how late a task starts, and not how long it was queued. */
class LatenessTest extends PoolFixture {
    private final ManualClock clock = new ManualClock(0);
    private final HeddleScheduledExecutor scheduler = cleanup.manage(
            Internals.build(HeddleScheduledExecutor.builder("late").threads(1).threadFactory(threads), clock));

    private void pass(Duration duration) {
        clock.awaitParked(1);
        clock.advance(duration);
        clock.awaitParked(1);
    }

    private Distribution lateness() {
        return scheduler.stats().queueWait().orElseThrow();
    }

    private void assertLateness(double percentile, Duration expected) {
        assertThat(lateness().percentile(percentile)).isCloseTo(expected, expected.dividedBy(10));
    }

    @Test
    void aTimerThatStartsOnTimeHasNotWaited() {
        scheduler.schedule(NOTHING, 1, HOURS);
        pass(ofMinutes(59));
        assertThat(scheduler.stats().queueWait()).isEmpty();

        pass(ofMinutes(1));

        assertThat(lateness().percentile(100)).isZero();
    }

    @Test
    void eachTimerIsLateByItsOwnDeadline() {
        for (int seconds = 1; seconds <= 100; seconds++) {
            scheduler.schedule(NOTHING, 3_600 - seconds, SECONDS);
        }

        pass(ofHours(1));

        assertThat(lateness().count()).isEqualTo(100);
        assertLateness(0, ofSeconds(1));
        assertLateness(50, ofSeconds(50));
        assertLateness(99, ofSeconds(99));
    }

    @Test
    void eachRunOfAPeriodicTaskIsLateByItsOwnTick() {
        scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);

        pass(ofHours(1).plusSeconds(2));
        pass(ofHours(1).plusSeconds(5));

        assertThat(lateness().count()).isEqualTo(2);
        assertLateness(0, ofSeconds(2));
        assertLateness(100, ofSeconds(7));
    }
}
