package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.throwing;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.HeddleScheduledExecutorBuilder;
import io.heddle.Internals;
import io.heddle.testing.ManualClock;
import io.heddle.testing.PoolFixture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What a fixed-rate task does about the ticks that pass while it is late or running. */
class MissedTicksTest extends PoolFixture {
    private final ManualClock clock = new ManualClock(0);
    private final List<Long> minutesOfRuns = new CopyOnWriteArrayList<>();

    private HeddleScheduledExecutorBuilder builder() {
        return HeddleScheduledExecutor.builder("timers").threads(1).threadFactory(threads);
    }

    private HeddleScheduledExecutor build(HeddleScheduledExecutorBuilder builder) {
        return cleanup.manage(Internals.build(builder, clock));
    }

    private void noteRun() {
        minutesOfRuns.add(NANOSECONDS.toMinutes(clock.nanoTime()));
    }

    /** Lets the only worker do what it can, both before and after each step of the time. */
    private void passMinutes(int... steps) {
        for (int minutes : steps) {
            clock.awaitParked(1);
            clock.advance(Duration.ofMinutes(minutes));
        }
        clock.awaitParked(1);
    }

    private List<Long> runsAroundAPause(HeddleScheduledExecutor scheduler) {
        scheduler.scheduleAtFixedRate(this::noteRun, 10, 10, MINUTES);
        passMinutes(10, 35, 4, 1, 10);
        return minutesOfRuns;
    }

    @Test
    void aSchedulerFromAConstructorCatchesUpInABurst() {
        assertThat(runsAroundAPause(cleanup.manage(clock.newScheduler(1, threads))))
                .containsExactly(10L, 45L, 45L, 45L, 50L, 60L);
    }

    @Test
    void afterAPauseTheTaskRunsOnceAndKeepsItsPhase() {
        assertThat(runsAroundAPause(build(builder()))).containsExactly(10L, 45L, 50L, 60L);
    }

    @Test
    void skippingCanBeTurnedOff() {
        assertThat(runsAroundAPause(build(builder().skipMissedTicks(false))))
                .containsExactly(10L, 45L, 45L, 45L, 50L, 60L);
    }

    @Test
    void theTicksThatPassDuringALongRunAreSkipped() {
        Runnable slowAtFirst = () -> {
            noteRun();
            if (minutesOfRuns.size() == 1) {
                clock.advance(Duration.ofMinutes(25));
            }
        };
        build(builder()).scheduleAtFixedRate(slowAtFirst, 10, 10, MINUTES);

        passMinutes(10, 4, 1, 10);

        assertThat(minutesOfRuns).containsExactly(10L, 40L, 50L);
    }

    @Test
    void aRunThatIsLateByLessThanAPeriodSkipsNothing() {
        build(builder()).scheduleAtFixedRate(this::noteRun, 10, 10, MINUTES);

        passMinutes(19, 1, 10);

        assertThat(minutesOfRuns).containsExactly(19L, 20L, 30L);
    }

    @Test
    void aFixedDelayStillCountsFromTheEndOfTheRun() {
        build(builder()).scheduleWithFixedDelay(this::noteRun, 10, 10, MINUTES);

        passMinutes(45, 5, 5);

        assertThat(minutesOfRuns).containsExactly(45L, 55L);
    }

    @Test
    void aTaskThatGoesOnAfterFailingKeepsItsPhaseToo() {
        var scheduler = build(builder().continueAfterFailure().onFailure(failure -> noteRun()));
        scheduler.scheduleAtFixedRate(throwing(new IllegalStateException("planted: the task fails")), 10, 10, MINUTES);

        passMinutes(10, 35, 5);

        assertThat(minutesOfRuns).containsExactly(10L, 45L, 50L);
    }
}
