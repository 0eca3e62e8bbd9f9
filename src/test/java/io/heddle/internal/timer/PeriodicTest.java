package io.heddle.internal.timer;

import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Series at a fixed rate and with a fixed delay. */
@ParameterizedClass(name = "{0}, decorated {1}")
@MethodSource("plainAndDecorated")
class PeriodicTest extends SchedulerFixture {
    private static final List<Form> PERIODIC = List.of(Form.FIXED_RATE, Form.FIXED_DELAY);

    private final Subject subject;
    private final ScheduledThreadPoolExecutor scheduler;

    PeriodicTest(Subject subject, boolean decorated) {
        this.subject = subject;
        this.scheduler = scheduler(subject, 1).decorated(decorated).build();
    }

    @Test
    void aFixedRateCountsFromThePreviousDeadline() {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, HOURS);
        awaitLateRun(gate, series, 2);
        Deadline expected = Deadline.of(series).plus(HOURS.toNanos(1));

        gate.open();
        awaitCompleted(scheduler, 1);

        assertThat(Deadline.of(series)).matches(expected::mayEqual, "may equal " + expected);
    }

    @Test
    void aFixedDelayCountsFromTheEndOfTheRun() {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleWithFixedDelay(gate, 0, 1, HOURS);
        awaitLateRun(gate, series, 2);

        long beforeTheEnd = System.nanoTime();
        gate.open();
        awaitCompleted(scheduler, 1);
        Deadline expected = new Deadline(beforeTheEnd, System.nanoTime()).plus(HOURS.toNanos(1));

        assertThat(Deadline.of(series)).matches(expected::mayEqual, "may equal " + expected);
    }

    @Test
    void lateRunsAtAFixedRateCatchUpAheadOfNewerTasks() {
        assertThat(runsAheadOfATaskSubmittedTenPeriodsLate(Form.FIXED_RATE)).isGreaterThan(10);
    }

    @Test
    void lateRunsWithAFixedDelayAreNotMadeUp() {
        assertThat(runsAheadOfATaskSubmittedTenPeriodsLate(Form.FIXED_DELAY)).isOne();
    }

    private int runsAheadOfATaskSubmittedTenPeriodsLate(Form form) {
        Gate gate = cleanup.gate();
        var runs = new AtomicInteger();
        Runnable task = () -> {
            runs.incrementAndGet();
            gate.run();
        };
        awaitLateRun(gate, form.schedule(scheduler, task, 0, 1, MILLISECONDS), 10);
        Future<Integer> runsSoFar = scheduler.submit(runs::get);
        gate.open();
        return resultOf(runsSoFar);
    }

    @Test
    void noRepetitionRunsEarly() {
        for (Form form : PERIODIC) {
            for (long period : List.of(MILLISECONDS.toNanos(1), MILLISECONDS.toNanos(20))) {
                List<Long> starts = new CopyOnWriteArrayList<>();
                long origin = System.nanoTime();

                form.schedule(scheduler, () -> starts.add(System.nanoTime() - origin), 0, period, NANOSECONDS);

                eventually("three runs", () -> starts.size() >= 3);
                assertThat(starts.get(1)).isGreaterThanOrEqualTo(period);
                assertThat(starts.get(2)).isGreaterThanOrEqualTo(2 * period);
            }
        }
    }

    @Test
    void runsNeverOverlapThoughWorkersAreFree() {
        scheduler.setCorePoolSize(4);
        scheduler.prestartAllCoreThreads();
        for (Form form : PERIODIC) {
            var inside = new AtomicInteger();
            var mostInside = new AtomicInteger();
            var runs = new CountDownLatch(2_000);
            Runnable task = () -> {
                mostInside.accumulateAndGet(inside.incrementAndGet(), Math::max);
                runs.countDown();
                inside.decrementAndGet();
            };

            var series = form.schedule(scheduler, task, 0, 1, NANOSECONDS);
            await(runs);
            series.cancel(false);

            assertThat(mostInside).hasValue(1);
        }
    }

    @Test
    void aSeriesLeavesTheQueueForEachRunAndReturnsAsTheSameObject() {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, HOURS);
        gate.awaitArrival();
        assertThat(queued(scheduler)).isEmpty();
        assertThat(scheduler.remove((Runnable) series)).isFalse();

        gate.open();
        awaitCompleted(scheduler, 1);

        assertThat(queued(scheduler)).containsExactly(series);
        assertThat(series.isDone()).isFalse();
        assertThat(scheduler.remove((Runnable) series)).isTrue();
    }

    @Test
    void aThrowEndsTheSeriesAndSurfacesInGet() {
        var failure = new IllegalStateException("planted: the third run fails");
        for (Form form : PERIODIC) {
            var runs = new AtomicInteger();
            Runnable task = () -> {
                if (runs.incrementAndGet() == 3) {
                    throw failure;
                }
            };

            var series = form.schedule(scheduler, task, 0, 1, MICROSECONDS);

            assertThatThrownBy(() -> resultOf(series))
                    .isInstanceOf(ExecutionException.class)
                    .cause()
                    .isSameAs(failure);
            assertThat(resultOf(scheduler.schedule(runs::get, 1, MILLISECONDS))).isEqualTo(3);
            assertThat(queued(scheduler)).isEmpty();
            assertThat(series.isCancelled()).isFalse();
            if (subject.isHeddle()) {
                assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
            }
        }
    }

    @Test
    void aSeriesCancelledDuringARunFinishesItAndDoesNotReturn() {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, HOURS);
        gate.awaitArrival();

        assertThat(series.cancel(false)).isTrue();
        gate.open();
        awaitCompleted(scheduler, 1);

        assertThat(gate.wasInterrupted()).isFalse();
        assertThat(queued(scheduler)).isEmpty();
        assertThatThrownBy(series::get).isInstanceOf(CancellationException.class);
    }

    private static void awaitLateRun(Gate gate, Delayed series, long millis) {
        gate.awaitArrival();
        eventually("the run is late", () -> series.getDelay(MILLISECONDS) < -millis);
    }
}
