package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Methods that schedulers and their futures inherit from Java 19 on, called indirectly so as to compile on 17. */
@EnabledForJreRange(minVersion = 19)
class NewerJavaTest extends SchedulerFixture {
    @OnBothClasses
    void closeWaitsForDelayedTasksAndCancelsPeriodicOnes(Subject subject) throws Exception {
        var scheduler = scheduler(subject, 1).build();
        var delayed = new Probe();
        scheduler.schedule(delayed, 20, MILLISECONDS);
        var series = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);

        ((AutoCloseable) scheduler).close();

        assertThat(scheduler.isTerminated()).isTrue();
        assertThat(delayed.runs()).isOne();
        assertThat(series.isCancelled()).isTrue();
    }

    @OnBothClasses
    void anInterruptedCloseDropsFarTimersKeepsWaitingAndRestoresTheFlag(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = cleanup.stubbornGate();
        scheduler.execute(gate);
        gate.awaitArrival();
        farTimer(scheduler);
        var closer = cleanup.inBackground(() -> {
            ((AutoCloseable) scheduler).close();
            return List.of(scheduler.isTerminated(), Thread.interrupted());
        });
        eventually("shut down", scheduler::isShutdown);

        closer.thread().interrupt();
        gate.awaitInterrupt();
        awaitParked(closer.thread());
        gate.open();

        assertThat(closer.result()).as("terminated and interrupted").containsExactly(true, true);
    }

    @OnBothClasses
    void closingATerminatedSchedulerHasNoEffect(Subject subject) throws Exception {
        var hook = new Probe();
        var scheduler = scheduler(subject, 1).terminated(self -> hook.run()).build();
        scheduler.shutdown();

        ((AutoCloseable) scheduler).close();

        assertThat(hook.runs()).isOne();
    }

    @OnBothClasses
    void futuresTellTheirStateAndOutcomeWithoutWaiting(Subject subject) throws Exception {
        var scheduler = scheduler(subject, 1).build();
        var failure = new IOException("planted: the task fails");
        Future<?> succeeded = scheduler.schedule(() -> "result", 0, SECONDS);
        Future<?> failed = scheduler.schedule(failing(failure), 0, SECONDS);
        Future<?> betweenRuns = scheduler.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);
        Future<?> cancelled = farTimer(scheduler);
        cancelled.cancel(false);
        awaitCompleted(scheduler, 3);

        assertThat(call(succeeded, "state")).hasToString("SUCCESS");
        assertThat(call(failed, "state")).hasToString("FAILED");
        assertThat(call(betweenRuns, "state")).hasToString("RUNNING");
        assertThat(call(cancelled, "state")).hasToString("CANCELLED");
        assertThat(call(succeeded, "resultNow")).isEqualTo("result");
        assertThat(call(failed, "exceptionNow")).isSameAs(failure);
        assertThatThrownBy(() -> call(betweenRuns, "resultNow")).hasCauseInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> call(cancelled, "exceptionNow")).hasCauseInstanceOf(IllegalStateException.class);
    }

    private static Object call(Future<?> future, String method) throws ReflectiveOperationException {
        return Future.class.getMethod(method).invoke(future);
    }
}
