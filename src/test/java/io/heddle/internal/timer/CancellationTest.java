package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of a cancelled timer, with and without remove-on-cancel. */
class CancellationTest extends SchedulerFixture {
    @OnBothClasses
    void aCancelledTimerStaysUntilItIsDueAndThenDoesNotRun(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        var task = new Probe();
        var near = scheduler.schedule(task, 1, MILLISECONDS);
        var far = scheduler.schedule(task, 25, MILLISECONDS);

        assertThat(near.cancel(false)).isTrue();
        assertThat(far.cancel(true)).isTrue();
        assertThat(queued(scheduler)).containsExactlyInAnyOrder(near, far);
        gate.open();

        awaitCompleted(scheduler, 3);
        assertThat(queued(scheduler)).isEmpty();
        assertThat(task.runs()).isZero();
    }

    @OnBothClasses
    void cancellingReleasesAThreadThatWaitsForTheResult(Subject subject) {
        var timer = farTimer(scheduler(subject, 1).build());
        var waiter = cleanup.inBackground(timer::get);
        awaitParked(waiter.thread());

        timer.cancel(false);

        assertThat(waiter.thrown()).isInstanceOf(CancellationException.class);
    }

    @OnBothClasses
    void aFinishedTimerCannotBeCancelled(Subject subject) {
        var timer = scheduler(subject, 1).build().schedule(() -> "result", 0, SECONDS);
        resultOf(timer);

        assertThat(timer.cancel(true)).isFalse();
        assertThat(resultOf(timer)).isEqualTo("result");
    }

    @OnBothClasses
    void cancellingWithInterruptReachesTheRunningTaskAndNotTheNext(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        for (Form form : Form.values()) {
            var started = new Probe();
            var release = new CompletableFuture<Void>();
            var interrupted = new AtomicBoolean();
            Runnable task = () -> {
                started.run();
                release.join();
                interrupted.set(Thread.currentThread().isInterrupted());
            };
            var timer = form.schedule(scheduler, task, 0, SECONDS);
            started.awaitRun();
            Future<Boolean> next = scheduler.submit(Thread::interrupted);

            timer.cancel(true);
            release.complete(null);

            assertThat(resultOf(next)).isFalse();
            assertThat(interrupted).isTrue();
        }
    }

    @OnBothClasses
    void removeOnCancelLeavesTheCountsAtZero(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        scheduler.setRemoveOnCancelPolicy(true);

        for (Form form : Form.values()) {
            form.schedule(scheduler, NOTHING, 1, HOURS).cancel(false);
        }

        assertThat(scheduler.getQueue().size()).isZero();
        // The counts are exact only at rest: the JDK takes a worker that is still starting for an active one.
        threads.awaitAllParked();
        assertThat(scheduler.getTaskCount()).isZero();
        assertThat(scheduler.getCompletedTaskCount()).isZero();
    }

    @OnBothClasses
    void removeOnCancelAppliesToTimersScheduledBeforeItWasSet(Subject subject) {
        assertEachIsRemovedOnCancel(subject, Population.NEAR);
        assertEachIsRemovedOnCancel(subject, Population.FAR);
    }

    @ShowsJdkFault
    void theJdkDoesNotRemoveADecoratedTimerOnCancel() {
        var scheduler = scheduler(JDK, 1).decorated(true).build();
        scheduler.setRemoveOnCancelPolicy(true);
        var timer = farTimer(scheduler);

        timer.cancel(false);

        assertThat(queued(scheduler)).containsExactly(timer);
    }

    @Test
    void decoratedTimersAreRemovedOnCancel() {
        assertEachIsRemovedOnCancel(HEDDLE, Population.DECORATED);
        assertEachIsRemovedOnCancel(HEDDLE, Population.MIXED);
    }

    @ParameterizedTest
    @EnumSource(names = {"FIXED_RATE", "FIXED_DELAY"})
    void aDecoratedSeriesIsRemovedOnCancelBetweenItsRuns(Form form) {
        var scheduler = scheduler(HEDDLE, 1).decorated(true).build();
        scheduler.setRemoveOnCancelPolicy(true);
        var series = form.schedule(scheduler, NOTHING, 0, HOURS);
        awaitCompleted(scheduler, 1);

        series.cancel(false);

        assertThat(queued(scheduler)).isEmpty();
    }

    private void assertEachIsRemovedOnCancel(Subject subject, Population population) {
        var scheduler = population.build(scheduler(subject, 1));
        occupy(scheduler);
        List<RunnableScheduledFuture<?>> left = new ArrayList<>(population.schedule(scheduler, cleanup));
        scheduler.setRemoveOnCancelPolicy(true);
        var random = new Random(1);

        while (!left.isEmpty()) {
            assertThat(scheduler.getQueue().peek()).isSameAs(left.get(0));
            left.remove(random.nextInt(left.size())).cancel(false);
            assertThat(queued(scheduler)).containsExactlyInAnyOrderElementsOf(left);
        }
    }

    @OnBothClasses
    void sleepingWorkersRetainNoTimerThatWasRemovedPurgedOrRun(Subject subject) {
        var removing = scheduler(subject, 2).build();
        removing.setRemoveOnCancelPolicy(true);
        var purging = scheduler(subject, 2).build();
        var decorating = scheduler(subject, 2).decorated(true).build();

        List<WeakReference<?>> gone = List.of(
                cancelWhileAwaited(removing),
                cancelWhileAwaited(purging),
                cancelWhileAwaited(decorating),
                runToTheEnd(scheduler(subject, 1).build()));
        purging.purge();
        decorating.purge();

        eventually(() -> {
            System.gc();
            assertThat(gone).allMatch(timer -> timer.refersTo(null));
        });
    }

    private WeakReference<?> cancelWhileAwaited(ScheduledThreadPoolExecutor scheduler) {
        var timer = farTimer(scheduler);
        scheduler.prestartAllCoreThreads();
        threads.awaitAllParked();
        timer.cancel(false);
        return new WeakReference<>(timer);
    }

    private static WeakReference<?> runToTheEnd(ScheduledExecutorService scheduler) {
        var timer = scheduler.schedule(NOTHING, 1, MILLISECONDS);
        resultOf(timer);
        return new WeakReference<>(timer);
    }

    @OnBothClasses
    void aTimerThatFiresAsItIsCancelledHasOneFate(Subject subject) {
        var scheduler = scheduler(subject, 2).build();
        scheduler.setRemoveOnCancelPolicy(true);
        List<Probe> tasks = Stream.generate(Probe::new).limit(2_000).toList();
        List<ScheduledFuture<?>> timers = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            timers.add(scheduler.schedule(tasks.get(i), i * 10L, MICROSECONDS));
        }

        for (int i = 0; i < timers.size(); i += 2) {
            timers.get(i).cancel(false);
        }
        shutDownAndAwait(scheduler);

        for (int i = 0; i < timers.size(); i++) {
            assertThat(tasks.get(i).runs()).isBetween(timers.get(i).isCancelled() ? 0 : 1, 1);
        }
        assertThat(timers).allMatch(Future::isDone);
        assertThat(scheduler.getQueue().size()).isZero();
    }
}
