package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.diesWithin;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.ShowsJdkFault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Once its last timer is gone, a scheduler that is shut down terminates and a spare thread retires. */
class LastTimerTest extends SchedulerFixture {
    static Stream<Arguments> removals() {
        return Stream.of(Removal.values())
                .flatMap(removal -> Stream.of(arguments(removal, false), arguments(removal, true)));
    }

    @ShowsJdkFault
    void theJdkWaitsForATimerCancelledAfterShutdownUntilItIsPurged() throws Exception {
        var scheduler = scheduler(JDK, 1).build();
        var timer = farTimer(scheduler);
        scheduler.shutdown();

        timer.cancel(false);

        assertThat(scheduler.awaitTermination(20, MILLISECONDS)).isFalse();
        scheduler.purge();
        awaitTermination(scheduler);
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void cancellingTheLastTimerAfterShutdownTerminates(boolean decorated) {
        for (Form form : Form.values()) {
            var scheduler = scheduler(HEDDLE, 2).decorated(decorated).build();
            scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
            var first = farTimer(scheduler);
            var last = form.schedule(scheduler, NOTHING, 2, HOURS);
            scheduler.shutdown();
            first.cancel(false);
            threads.awaitAllParked();
            assertThat(scheduler.isTerminated()).isFalse();

            last.cancel(false);

            awaitTermination(scheduler);
        }
    }

    @Test
    void aTimerCancelledAfterShutdownIsNotAwaitedOnceTheLiveOnesHaveRun() {
        var scheduler = scheduler(HEDDLE, 1).build();
        Gate gate = occupy(scheduler);
        var live = scheduler.schedule(() -> "ran", 1, MILLISECONDS);
        var far = farTimer(scheduler);
        scheduler.shutdown();

        far.cancel(false);
        gate.open();

        awaitTermination(scheduler);
        assertThat(resultOf(live)).isEqualTo("ran");
    }

    @Test
    void cancellationsThatRaceWithShutdownDoNotHoldOffTermination() {
        for (int round = 0; round < 50; round++) {
            var scheduler = scheduler(HEDDLE, 1).build();
            List<Future<?>> timers = Stream.<Future<?>>generate(() -> farTimer(scheduler))
                    .limit(100)
                    .toList();
            var begun = new CountDownLatch(1);
            cleanup.runInBackground(() -> {
                begun.countDown();
                timers.forEach(timer -> timer.cancel(false));
            });
            await(begun);

            shutDownAndAwait(scheduler);
        }
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("removals")
    void removingTheLastTimerAfterShutdownTerminates(Removal removal, boolean decorated) {
        var scheduler = scheduler(HEDDLE, 2).decorated(decorated).build();
        farTimer(scheduler);
        farTimer(scheduler);
        scheduler.shutdown();
        threads.awaitAllParked();

        removal.emptyTheQueueOf(scheduler);

        awaitTermination(scheduler);
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("removals")
    void removingTheLastTimerLetsASpareThreadRetire(Removal removal, boolean decorated) {
        var scheduler = scheduler(HEDDLE, 0).decorated(decorated).build();
        scheduler.setKeepAliveTime(0, SECONDS);
        farTimer(scheduler);
        Thread worker = awaitSleepBeyondKeepAlive();

        removal.emptyTheQueueOf(scheduler);

        awaitDeath(worker);
        assertThat(scheduler.getPoolSize()).isZero();
    }

    @ParameterizedTest(name = "core {0}")
    @ValueSource(ints = {0, 1})
    void removeOnCancelLetsAThreadThatMayTimeOutRetire(int core) {
        var scheduler = scheduler(HEDDLE, core).build();
        scheduler.setKeepAliveTime(1, MILLISECONDS);
        scheduler.allowCoreThreadTimeOut(core > 0);
        scheduler.setRemoveOnCancelPolicy(true);
        var timer = farTimer(scheduler);
        Thread worker = awaitSleepBeyondKeepAlive();

        timer.cancel(false);

        awaitDeath(worker);
        assertThat(resultOf(scheduler.schedule(() -> "ran", 1, MILLISECONDS))).isEqualTo("ran");
    }

    private Thread awaitSleepBeyondKeepAlive() {
        Thread worker = threads.made().get(0);
        assertThat(diesWithin(Duration.ofMillis(5), worker)).isFalse();
        awaitParked(worker);
        return worker;
    }
}
