package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A due task never waits while a worker is free, whatever the other workers are doing or waiting for. */
@ParameterizedClass(name = "{0}, {1} ms, decorated {2}")
@MethodSource("timers")
class FreeWorkerTest extends SchedulerFixture {
    private static final int WORKERS = 4;

    private final ScheduledThreadPoolExecutor scheduler;
    private final long delayMillis;

    FreeWorkerTest(Subject subject, long delayMillis, boolean decorated) {
        this.scheduler = scheduler(subject, WORKERS).decorated(decorated).build();
        this.delayMillis = delayMillis;
        scheduler.prestartAllCoreThreads();
    }

    static Stream<Arguments> timers() {
        return Stream.of(JDK, HEDDLE)
                .flatMap(subject -> Stream.of(
                        arguments(subject, 0, false),
                        arguments(subject, 2, false),
                        arguments(subject, 20, false),
                        arguments(subject, 2, true)));
    }

    @Test
    void tasksThatFallDueTogetherAndBlockGetAWorkerEach() {
        threads.awaitAllParked();
        Gate gate = cleanup.gate();

        for (int i = 0; i < WORKERS; i++) {
            scheduler.schedule(gate, delayMillis, MILLISECONDS);
        }

        gate.awaitArrivals(WORKERS);
    }

    @Test
    void aBlockedTaskDoesNotDelayTheTimersBehindIt() {
        threads.awaitAllParked();
        Gate gate = cleanup.gate();

        for (int i = 0; i < WORKERS; i++) {
            scheduler.schedule(gate, delayMillis * i, MILLISECONDS);
        }

        gate.awaitArrivals(WORKERS);
    }

    @Test
    void anEarlierTimerWakesAWorkerThatSleepsForAFarOne() {
        farTimer(scheduler);
        Gate gate = cleanup.gate();

        for (int blocked = 1; blocked <= WORKERS; blocked++) {
            threads.awaitAllParked();
            scheduler.schedule(gate, delayMillis, MILLISECONDS);
            gate.awaitArrivals(blocked);
        }
    }

    @Test
    void removingTheAwaitedTimerDoesNotStrandTheNext() {
        threads.awaitAllParked();
        var awaited = scheduler.schedule(NOTHING, delayMillis, MILLISECONDS);
        var next = scheduler.schedule(() -> "ran", delayMillis + 5, MILLISECONDS);

        scheduler.remove((Runnable) awaited);

        assertThat(resultOf(next)).isEqualTo("ran");
    }
}
