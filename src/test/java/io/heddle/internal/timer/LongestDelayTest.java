package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The longest delay or period neither fires nor holds up another task. */
class LongestDelayTest extends SchedulerFixture {
    private static final long DAYS_IN_146_YEARS = 146 * 365;

    @OnBothClasses
    void theLongestDelayNeitherFiresNorStarvesAnOverdueTask(Subject subject) {
        for (boolean decorated : List.of(false, true)) {
            var scheduler = scheduler(subject, 1).decorated(decorated).build();
            Gate gate = occupy(scheduler);
            var overdue = scheduler.submit(() -> "ran");
            var never = new Probe();
            List<ScheduledFuture<?>> timers = new ArrayList<>();
            for (Form form : Form.values()) {
                timers.add(form.schedule(scheduler, never, Long.MAX_VALUE, NANOSECONDS));
                timers.add(form.schedule(scheduler, never, Long.MAX_VALUE, DAYS));
            }

            gate.open();

            assertThat(resultOf(overdue)).isEqualTo("ran");
            assertThat(resultOf(scheduler.schedule(never::runs, 1, MILLISECONDS)))
                    .isZero();
            assertThat(timers).allMatch(timer -> timer.getDelay(DAYS) >= DAYS_IN_146_YEARS);
        }
    }

    @OnBothClasses
    void theLongestPeriodRunsOnceAndDoesNotStarveAnOverdueTask(Subject subject) {
        for (Form form : List.of(Form.FIXED_RATE, Form.FIXED_DELAY)) {
            var scheduler = scheduler(subject, 1).build();
            Gate gate = cleanup.gate();
            var series = form.schedule(scheduler, gate, 0, Long.MAX_VALUE, NANOSECONDS);
            gate.awaitArrival();
            var overdue = scheduler.submit(() -> "ran");

            gate.open();

            assertThat(resultOf(overdue)).isEqualTo("ran");
            awaitCompleted(scheduler, 2);
            assertThat(series.getDelay(DAYS)).isGreaterThanOrEqualTo(DAYS_IN_146_YEARS);
        }
    }

    @Test
    @EnabledForJreRange(maxVersion = 17)
    void theJdkPutsALateSeriesBehindTheLongestTimer() {
        var scheduler = scheduler(JDK, 1).build();

        var series = addTheLongestTimerDuringALateRun(scheduler);

        awaitCompleted(scheduler, 1);
        assertThat(queued(scheduler)).contains(series);
        assertThat(scheduler.getQueue().peek()).isNotSameAs(series);
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void aLateSeriesGoesOnWhenTheLongestTimerIsAddedDuringItsRun(boolean decorated) {
        var scheduler = scheduler(HEDDLE, 1).decorated(decorated).build();

        addTheLongestTimerDuringALateRun(scheduler);

        eventually(() -> assertThat(scheduler.getCompletedTaskCount()).isGreaterThan(10));
    }

    @Test
    void anOverdueTimerThatIsPutBackRunsAheadOfTheLongestTimer() {
        var scheduler = scheduler(HEDDLE, 1).build();
        Gate gate = occupy(scheduler);
        var overdue = scheduler.submit(() -> "ran");
        scheduler.remove((Runnable) overdue);
        scheduler.schedule(NOTHING, Long.MAX_VALUE, NANOSECONDS);

        scheduler.getQueue().add((Runnable) overdue);
        gate.open();

        assertThat(resultOf(overdue)).isEqualTo("ran");
    }

    private ScheduledFuture<?> addTheLongestTimerDuringALateRun(ScheduledExecutorService scheduler) {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, MILLISECONDS);
        gate.awaitArrival();
        eventually("the next run is late", () -> series.getDelay(MILLISECONDS) < -2);
        scheduler.schedule(NOTHING, Long.MAX_VALUE, NANOSECONDS);
        gate.open();
        return series;
    }
}
