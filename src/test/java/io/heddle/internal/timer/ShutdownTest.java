package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Which timers survive {@code shutdown}, and what {@code shutdownNow} hands back. */
@ParameterizedClass(name = "{0}, decorated {1}")
@MethodSource("plainAndDecorated")
class ShutdownTest extends SchedulerFixture {
    private final ScheduledThreadPoolExecutor scheduler;

    ShutdownTest(Subject subject, boolean decorated) {
        scheduler = scheduler(subject, 1).decorated(decorated).build();
    }

    @Test
    void byDefaultOnlyDelayedTasksSurviveAndCancelledOnesAreNotRemoved() {
        assertThat(policies()).containsExactly(true, false, false);
    }

    @Test
    void eachPolicyIsSetOnItsOwn() {
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        assertThat(policies()).containsExactly(false, false, false);
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        assertThat(policies()).containsExactly(false, true, false);
        scheduler.setRemoveOnCancelPolicy(true);
        assertThat(policies()).containsExactly(false, true, true);
    }

    private List<Boolean> policies() {
        return List.of(
                scheduler.getExecuteExistingDelayedTasksAfterShutdownPolicy(),
                scheduler.getContinueExistingPeriodicTasksAfterShutdownPolicy(),
                scheduler.getRemoveOnCancelPolicy());
    }

    @Test
    void turningAPolicyOffBeforeShutdownSweepsNothing() {
        var timer = farTimer(scheduler);
        var series = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);

        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);

        assertThat(queued(scheduler)).containsExactlyInAnyOrder(timer, series);
    }

    @Test
    void delayedTasksRunAfterShutdownAndNotEarly() {
        scheduler.setCorePoolSize(3);
        scheduler.prestartAllCoreThreads();
        long start = System.nanoTime();
        var near = scheduler.schedule(() -> System.nanoTime() - start, 3, MILLISECONDS);
        var far = scheduler.schedule(() -> System.nanoTime() - start, 25, MILLISECONDS);

        shutDownAndAwait(scheduler);

        assertThat(resultOf(near)).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(3));
        assertThat(resultOf(far)).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(25));
    }

    @Test
    void periodicTasksAreRemovedAndCancelledBeforeShutdownReturnsEvenIfDue() {
        occupy(scheduler);
        var timer = farTimer(scheduler);
        var due = scheduler.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);
        var far = scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS);

        scheduler.shutdown();

        assertThat(queued(scheduler)).containsExactly(timer);
        assertThat(List.of(due, far)).allMatch(Future::isCancelled);
        assertThat(timer.isDone()).isFalse();
    }

    @Test
    void withoutTheDelayedPolicyOnlyOneShotsAlreadyDueAreKept() {
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        Gate gate = occupy(scheduler);
        var immediate = scheduler.submit(() -> "immediate");
        var overdue = scheduler.schedule(() -> "overdue", 20, MILLISECONDS);
        var far = farTimer(scheduler);
        awaitDue(overdue);

        scheduler.shutdown();

        assertThat(queued(scheduler)).containsExactlyInAnyOrder(immediate, overdue);
        assertThat(far.isCancelled()).isTrue();
        gate.open();
        awaitTermination(scheduler);
    }

    @Test
    void aRunningPeriodicTaskIsCancelledOnlyAfterThatRun() {
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, NANOSECONDS);
        gate.awaitArrival();

        scheduler.shutdown();
        assertThat(series.isDone()).isFalse();
        gate.open();

        awaitTermination(scheduler);
        assertThat(series.isCancelled()).isTrue();
        assertThat(gate.wasInterrupted()).isFalse();
        assertThat(scheduler.getCompletedTaskCount()).isOne();
    }

    @Test
    void withThePeriodicPolicyASeriesGoesOnUntilThePolicyIsTurnedOff() {
        scheduler.setCorePoolSize(2);
        scheduler.prestartAllCoreThreads();
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        var task = new Probe();
        var series = scheduler.scheduleWithFixedDelay(task, 0, 500, MICROSECONDS);

        scheduler.shutdown();
        int runsAtShutdown = task.runs();
        eventually(() -> assertThat(task.runs()).isGreaterThan(runsAtShutdown + 5));
        assertThat(scheduler.isTerminated()).isFalse();
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);

        awaitTermination(scheduler);
        assertThat(series.isCancelled()).isTrue();
    }

    @Test
    void turningEachPolicyOffAfterShutdownSweepsAgain() {
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        var timer = farTimer(scheduler);
        var series = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        scheduler.shutdown();
        assertThat(queued(scheduler)).containsExactlyInAnyOrder(timer, series);

        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        assertThat(timer.isCancelled()).isTrue();
        assertThat(queued(scheduler)).containsExactly(series);

        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);
        assertThat(series.isCancelled()).isTrue();
        awaitTermination(scheduler);
    }

    @Test
    void aFarTimerHoldsOffTerminationUntilItIsRemoved() throws Exception {
        var timer = farTimer(scheduler);

        scheduler.shutdown();

        assertThat(scheduler.awaitTermination(2, MILLISECONDS)).isFalse();
        assertThat(scheduler.isShutdown()).isTrue();
        assertThat(scheduler.isTerminating()).isTrue();
        assertThat(scheduler.remove((Runnable) timer)).isTrue();
        awaitTermination(scheduler);
        assertThat(scheduler.isTerminating()).isFalse();
    }

    @Test
    void anUnusedSchedulerHasTerminatedWhenShutdownReturns() {
        scheduler.shutdown();

        assertThat(scheduler.isTerminated()).isTrue();
        assertThat(scheduler.shutdownNow()).isEmpty();
        assertThat(threads.made()).isEmpty();
    }

    @Test
    void shutdownNowInterruptsARunningSeriesAndEndsIt() {
        scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, HOURS);
        gate.awaitArrival();

        assertThat(scheduler.shutdownNow()).isEmpty();

        gate.awaitInterrupt();
        awaitTermination(scheduler);
        assertThat(series.isCancelled()).isTrue();
        assertThat(queued(scheduler)).isEmpty();
    }

    @Test
    void runningAFutureThatShutdownNowReturnedCancelsIt() {
        occupy(scheduler);
        var task = new Probe();
        List<Future<?>> timers = new ArrayList<>();
        for (Form form : Form.values()) {
            timers.add(form.schedule(scheduler, task, 0, HOURS));
            timers.add(form.schedule(scheduler, task, 1, HOURS));
        }
        List<Runnable> returned = scheduler.shutdownNow();
        assertThat(timers).hasSameSizeAs(returned).noneMatch(Future::isDone);

        returned.forEach(Runnable::run);

        assertThat(timers).allMatch(Future::isCancelled);
        assertThat(task.runs()).isZero();
    }
}
