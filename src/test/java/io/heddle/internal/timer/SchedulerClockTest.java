package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitPoolSize;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.ManualClock;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduler over hours and centuries. The second clock wraps around after half an hour. */
@ParameterizedClass(name = "clock starting at {0}")
@ValueSource(longs = {0, Long.MAX_VALUE - 1_800_000_000_000L, Long.MIN_VALUE})
class SchedulerClockTest extends PoolFixture {
    private final ManualClock clock;
    private final Probe task = new Probe();

    SchedulerClockTest(long start) {
        clock = new ManualClock(start);
    }

    private HeddleScheduledExecutor scheduler(int core) {
        var scheduler = cleanup.manage(clock.newScheduler(core, threads));
        scheduler.prestartAllCoreThreads();
        return scheduler;
    }

    /** Lets the only worker do what it can, both before and after the time passes. */
    private void pass(Duration duration) {
        clock.awaitParked(1);
        clock.advance(duration);
        clock.awaitParked(1);
    }

    @Test
    void aTimerFiresAtItsDeadlineAndNotANanosecondBefore() {
        ScheduledFuture<?> future = scheduler(1).schedule(task, 1, HOURS);

        pass(ofHours(1).minusNanos(1));
        assertThat(future.getDelay(NANOSECONDS)).isOne();
        assertThat(task.runs()).isZero();

        pass(Duration.ofNanos(1));
        assertThat(task.runs()).isOne();
    }

    @Test
    void timersWithOneDeadlineRunInOrderOfSubmissionFromWhateverThreadAndDistance() {
        var scheduler = scheduler(1);
        List<Integer> order = new CopyOnWriteArrayList<>();
        long remaining = HOURS.toNanos(1);
        for (int number = 0; number < 40; number++) {
            int own = number;
            long delay = remaining;
            cleanup.inBackground(() -> scheduler.schedule(() -> order.add(own), delay, NANOSECONDS))
                    .result();
            pass(Duration.ofNanos(remaining / 2));
            remaining -= remaining / 2;
        }

        pass(Duration.ofNanos(remaining));

        assertThat(order).isEqualTo(IntStream.range(0, 40).boxed().toList());
    }

    @Test
    void aFixedRateCatchesUpAndAFixedDelayDoesNot() {
        var scheduler = scheduler(1);
        Probe delayed = new Probe();
        scheduler.scheduleAtFixedRate(task, 1, 1, HOURS);
        scheduler.scheduleWithFixedDelay(delayed, 1, 1, HOURS);

        pass(ofHours(5).plusMinutes(30));
        assertThat(List.of(task.runs(), delayed.runs())).containsExactly(5, 1);

        pass(ofMinutes(30));
        assertThat(List.of(task.runs(), delayed.runs())).containsExactly(6, 1);

        pass(ofMinutes(30));
        assertThat(List.of(task.runs(), delayed.runs())).containsExactly(6, 2);
    }

    @Test
    void theLongestDelayAndPeriodNeverComeAndStarveNothing() {
        var scheduler = scheduler(1);
        Probe never = new Probe();
        Probe once = new Probe();
        ScheduledFuture<?> farthest = scheduler.schedule(never, Long.MAX_VALUE, DAYS);
        scheduler.scheduleAtFixedRate(once, 0, Long.MAX_VALUE, DAYS);
        scheduler.scheduleWithFixedDelay(task, 1, 36_500, DAYS);

        pass(ofDays(36_500));
        pass(ofDays(36_500));

        assertThat(List.of(never.runs(), once.runs(), task.runs())).containsExactly(0, 1, 2);
        assertThat(farthest.getDelay(DAYS)).isPositive();
    }

    @Test
    void theLongestTimerAddedDuringALatePeriodicRunDoesNotStopTheSeries() {
        var scheduler = scheduler(1);
        Runnable addsTheLongest = () -> scheduler.schedule(NOTHING, Long.MAX_VALUE, NANOSECONDS);
        scheduler.scheduleAtFixedRate(
                () -> {
                    task.run();
                    addsTheLongest.run();
                },
                1,
                1,
                HOURS);

        pass(ofHours(10));

        assertThat(task.runs()).isEqualTo(10);
    }

    @Test
    void oneFarTimerWakesOneWorkerOnce() {
        scheduler(4).schedule(task, 1, HOURS);
        clock.awaitParked(4);
        int before = clock.wakeUps();

        for (int minute = 0; minute < 60; minute++) {
            clock.advance(ofMinutes(1));
            clock.awaitParked(4);
        }

        assertThat(task.runs()).isOne();
        assertThat(clock.wakeUps() - before).isOne();
    }

    @Test
    void timeoutsThatAreCancelledWakeNobody() {
        var scheduler = scheduler(2);
        scheduler.setRemoveOnCancelPolicy(true);
        clock.awaitParked(2);
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        clock.awaitParked(2);
        int before = clock.wakeUps();

        for (int request = 0; request < 10_000; request++) {
            clock.advance(ofMillis(1));
            scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        }

        clock.awaitParked(2);
        assertThat(clock.wakeUps()).isEqualTo(before);
    }

    @Test
    void withNoCoreAWorkerSleepsUntilTheDeadlineAndThenRetires() {
        var scheduler = scheduler(0);
        scheduler.schedule(task, 1, HOURS);
        pass(ofMillis(10));
        int before = clock.wakeUps();

        IntStream.range(0, 59).forEach(minute -> pass(ofMinutes(1)));
        assertThat(clock.wakeUps()).isEqualTo(before);

        pass(ofMinutes(1));
        assertThat(task.runs()).isOne();
        clock.advance(ofMillis(10));
        awaitPoolSize(scheduler, 0);
    }

    @Test
    void anEarlierTimerWakesTheWorkerThatSleepsForALaterOne() {
        var scheduler = scheduler(1);
        scheduler.schedule(NOTHING, 2, HOURS);
        clock.awaitParked(1);

        scheduler.schedule(task, 1, HOURS);

        pass(ofHours(1));
        assertThat(task.runs()).isOne();
    }

    @Test
    void aTaskThatBlocksLeavesAnotherWorkerWatchingTheTime() {
        var scheduler = scheduler(2);
        Gate gate = cleanup.gate();
        scheduler.schedule(gate, 1, HOURS);
        scheduler.schedule(task, 2, HOURS);
        clock.awaitParked(2);
        clock.advance(ofHours(1));
        gate.awaitArrival();

        pass(ofHours(1));

        assertThat(task.runs()).isOne();
    }
}
