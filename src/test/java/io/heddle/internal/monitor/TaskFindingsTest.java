package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.PERIODIC_TASK_DIED;
import static io.heddle.Finding.Kind.STUCK_TASK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Gate;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The findings about tasks that are stuck or dead. */
class TaskFindingsTest extends ObservationFixture {
    @OnEveryFlavour
    void aStuckTaskIsFoundAtTheFirstLookWithItsThreadAndStack(Flavour flavour) {
        var pool = create(flavour, 2);
        Gate gate = occupy(pool);
        computing(ofMillis(2)).run();

        for (int look = 0; look < 2; look++) {
            assertThat(pool.diagnose(ofMillis(1))).singleElement().satisfies(finding -> {
                assertThat(finding.kind()).isEqualTo(STUCK_TASK);
                assertThat(finding.problem()).contains("1 ms");
                assertThat(finding.evidence()).contains(gate.awaitArrival().getName(), "Gate.run");
            });
        }
        assertThat(pool.diagnose(ofHours(1))).isEmpty();

        gate.open();
        statsAfter(1, pool);
        assertThat(pool.diagnose(ofMillis(1))).isEmpty();
    }

    @Test
    void theWatchdogsThresholdIsTheDefault() {
        var reported = new CountDownLatch(1);
        var pool = cleanup.manage(HeddleExecutor.builder("impatient")
                .onStuckTask(ofMillis(5), task -> reported.countDown())
                .build());
        occupy(pool);
        await(reported);

        eventually(() -> assertThat(pool.diagnose()).extracting(Finding::kind).containsExactly(STUCK_TASK));
    }

    @Test
    void theThresholdMustBePositive() {
        var pool = create(Flavour.BUILT_POOL, 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.diagnose(Duration.ZERO))
                .withMessageContaining("stuckAfter");
        assertThatThrownBy(() -> pool.diagnose(null)).isInstanceOf(NullPointerException.class);
    }

    @OnEveryScheduler
    void aPeriodicTaskThatDiedIsFoundWithItsFailure(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        Runnable task = throwing(failure);

        assertFails(scheduler.scheduleWithFixedDelay(task, 0, 5, SECONDS));

        assertThat(scheduler.diagnose()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(PERIODIC_TASK_DIED);
            assertThat(finding.evidence()).contains(task.getClass().getName(), "every 5 s", failure.toString());
            assertThat(finding.advice()).contains("continueAfterFailure");
        });
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void onlyTheLatestDeathsAreKept() {
        var scheduler = cleanup.manage(
                HeddleScheduledExecutor.builder("dying").onFailure(thrown -> {}).build());

        for (int seconds = 1; seconds <= 20; seconds++) {
            assertFails(scheduler.scheduleAtFixedRate(throwing(failure), 0, seconds, SECONDS));
        }

        assertThat(scheduler.diagnose())
                .hasSize(8)
                .last()
                .extracting(Finding::evidence)
                .asString()
                .contains("every 20 s");
    }

    @Test
    void aSeriesThatWasCancelledOrThatContinuesHasNotDied() {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("living")
                .continueAfterFailure()
                .onFailure(thrown -> {})
                .build());

        scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS).cancel(true);
        scheduler.scheduleAtFixedRate(throwing(failure), 0, 1, HOURS);

        assertCounts(statsAfter(1, scheduler), 1, 1, 0);
        assertThat(scheduler.diagnose()).isEmpty();
    }

    @OnEveryScheduler
    void aSeriesEndsEvenIfItsFailureCannotBeDescribed(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        var mute = new IllegalStateException() {
            @Override
            public String getMessage() {
                throw new UnsupportedOperationException();
            }
        };

        Future<?> series = scheduler.scheduleWithFixedDelay(throwing(mute), 0, 5, SECONDS);

        eventually("the series ends", series::isDone);
        assertThat(scheduler.diagnose())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .contains(mute.getClass().getName());
        assertThat(threads.takeUncaught().thrown()).isSameAs(mute);
    }
}
