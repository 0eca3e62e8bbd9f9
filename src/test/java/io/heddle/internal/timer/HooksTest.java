package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The hooks that a scheduler inherits. */
class HooksTest extends SchedulerFixture {
    private final RuntimeException failure = new IllegalStateException("planted: the hook fails");

    @OnBothClasses
    void theHooksSurroundEachRunAndGetTheReturnedFuture(Subject subject) {
        for (boolean decorated : List.of(false, true)) {
            for (Form form : Form.values()) {
                List<Object> events = new CopyOnWriteArrayList<>();
                var scheduler = scheduler(subject, 1)
                        .decorated(decorated)
                        .beforeExecute((thread, task) -> events.addAll(List.of(thread, task)))
                        .afterExecute((task, thrown) -> events.addAll(Arrays.asList(task, thrown)))
                        .build();
                var task = new Probe() {
                    @Override
                    public void run() {
                        events.add("run");
                        super.run();
                    }
                };

                var timer = form.schedule(scheduler, task, 0, SECONDS);
                awaitCompleted(scheduler, 1);

                assertThat(events).containsExactly(task.awaitRun(), timer, "run", timer, null);
            }
        }
    }

    @OnBothClasses
    void aBlockedBeforeExecutePausesTheTask(Subject subject) {
        Gate pause = cleanup.gate();
        var scheduler = scheduler(subject, 1)
                .beforeExecute((thread, task) -> pause.run())
                .build();
        var timer = scheduler.submit(() -> "ran");

        pause.awaitArrival();
        assertThat(timer.isDone()).isFalse();
        assertThat(scheduler.getActiveCount()).isOne();
        pause.open();

        assertThat(resultOf(timer)).isEqualTo("ran");
    }

    @OnBothClasses
    void aThrowFromAfterExecuteReplacesTheThreadAndTheSeriesGoesOn(Subject subject) {
        var first = new AtomicBoolean(true);
        var scheduler = scheduler(subject, 1)
                .afterExecute((task, thrown) -> {
                    if (first.getAndSet(false)) {
                        throw failure;
                    }
                })
                .build();
        var task = new Probe();

        scheduler.scheduleAtFixedRate(task, 0, 1, MILLISECONDS);

        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        awaitDeath(task.awaitRun());
        eventually(() -> assertThat(task.runs()).isGreaterThan(2));
        assertThat(scheduler.getPoolSize()).isOne();
    }

    @OnBothClasses
    void terminatedRunsOnceBeforeTheSchedulerCountsAsTerminated(Subject subject) {
        List<Boolean> seen = new CopyOnWriteArrayList<>();
        var scheduler = scheduler(subject, 2)
                .terminated(self -> seen.addAll(List.of(self.isTerminating(), self.isTerminated())))
                .build();
        scheduler.schedule(NOTHING, 2, MILLISECONDS);

        shutDownAndAwait(scheduler);
        scheduler.shutdown();
        scheduler.shutdownNow();
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);

        assertThat(seen).containsExactly(true, false);
    }

    @OnBothClasses
    void aThrowFromTerminatedReachesTheCallerAndTheSchedulerStillTerminates(Subject subject) {
        var scheduler = scheduler(subject, 1)
                .terminated(self -> {
                    throw failure;
                })
                .build();

        assertThatThrownBy(scheduler::shutdown).isSameAs(failure);
        assertThat(scheduler.isTerminated()).isTrue();
    }
}
