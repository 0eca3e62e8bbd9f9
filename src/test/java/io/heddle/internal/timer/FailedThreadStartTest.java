package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that is slow to start, or cannot, leaves every task with exactly one fate. */
class FailedThreadStartTest extends SchedulerFixture {
    private final Probe task = new Probe();

    static Stream<Arguments> faults() {
        return Stream.of(FactoryFault.values()).flatMap(fault -> Stream.of(arguments(fault, 0), arguments(fault, 1)));
    }

    static Stream<Arguments> throwingFaults() {
        return faults().filter(each -> each.get()[0] != FactoryFault.RETURNS_NULL);
    }

    @ShowsJdkFault
    void theJdkRunsATaskForWhichScheduleThrew() {
        var scheduler = scheduler(JDK, 0).build();
        threads.failWith(FactoryFault.THROWS);
        assertThatThrownBy(() -> scheduler.schedule(task, 0, SECONDS)).isInstanceOf(FactoryFault.THROWS.thrownType());

        threads.recover();
        resultOf(scheduler.submit(NOTHING));

        assertThat(task.runs()).isOne();
    }

    @ParameterizedTest(name = "{0}, core {1}")
    @MethodSource("throwingFaults")
    void aTaskForWhichNoThreadCouldStartNeverRuns(FactoryFault fault, int core) {
        for (boolean decorated : List.of(false, true)) {
            var scheduler = scheduler(HEDDLE, core).decorated(decorated).build();
            threads.failWith(fault);

            assertThatThrownBy(() -> scheduler.execute(task)).isInstanceOf(fault.thrownType());
            for (Form form : Form.values()) {
                assertThatThrownBy(() -> form.schedule(scheduler, task, 0, HOURS))
                        .isInstanceOf(fault.thrownType());
                assertThatThrownBy(() -> form.schedule(scheduler, task, 1, HOURS))
                        .isInstanceOf(fault.thrownType());
            }

            assertThat(queued(scheduler)).isEmpty();
            threads.recover();
            resultOf(scheduler.submit(NOTHING));
            shutDownAndAwait(scheduler);
            assertThat(task.runs()).isZero();
        }
    }

    @Test
    void scheduleDoesNotThrowForATaskThatAnotherWorkerHasRun() {
        var scheduler = scheduler(HEDDLE, 2).build();
        scheduler.prestartCoreThread();
        Gate inFactory = cleanup.gate();
        threads.failWith(FactoryFault.THROWS);
        threads.duringNextCall(inFactory);
        var submitter = cleanup.runInBackground(() -> scheduler.schedule(task, 0, SECONDS));
        inFactory.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> {});
        threads.recover();
        resultOf(scheduler.submit(NOTHING));

        inFactory.open();
        Throwable thrown = submitter.thrown();
        shutDownAndAwait(scheduler);

        assertThat(task.runs()).isEqualTo(thrown == null ? 1 : 0);
    }

    @Test
    void aSeriesGoesOnThoughNoFurtherCoreThreadCanStart() {
        var scheduler = scheduler(HEDDLE, 2).build();
        Gate gate = cleanup.gate();
        var series = scheduler.scheduleAtFixedRate(gate, 0, 1, MILLISECONDS);
        gate.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> {});
        threads.failWith(FactoryFault.THROWS);

        gate.open();

        eventually(() -> assertThat(scheduler.getCompletedTaskCount()).isGreaterThan(3));
        assertThat(series.isDone()).isFalse();
    }

    @ParameterizedTest(name = "core {0}")
    @ValueSource(ints = {0, 1})
    void aTimerAcceptedDuringASlowStartRunsThoughShutdownComesFirst(int core) {
        var scheduler = scheduler(HEDDLE, core).build();
        Gate inFactory = cleanup.gate();
        var first = new Probe();
        threads.duringNextCall(inFactory);
        var starter = cleanup.runInBackground(() -> scheduler.execute(first));
        inFactory.awaitArrival();
        scheduler.schedule(task, 1, MILLISECONDS);

        scheduler.shutdown();
        inFactory.open();

        awaitTermination(scheduler);
        assertThat(task.runs()).isOne();
        assertThat(first.runs()).isEqualTo(starter.thrown() == null ? 1 : 0);
    }

    @ParameterizedTest(name = "{0}, core {1}")
    @MethodSource("faults")
    void aTimerAcceptedDuringASlowStartRunsThoughThatStartFails(FactoryFault fault, int core) {
        var scheduler = scheduler(HEDDLE, core).build();
        Gate inFactory = cleanup.gate();
        var first = new Probe();
        threads.failWith(fault);
        threads.duringNextCall(inFactory);
        var starter = cleanup.runInBackground(() -> scheduler.execute(first));
        inFactory.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> {});
        threads.recover();
        scheduler.schedule(task, 1, MILLISECONDS);

        inFactory.open();

        task.awaitRun();
        Throwable thrown = starter.thrown();
        shutDownAndAwait(scheduler);
        assertThat(first.runs()).isEqualTo(thrown == null ? 1 : 0);
    }

    @ShowsJdkFault
    void theJdkNeverTerminatesThoughItsFactoryHasRecovered() {
        var scheduler = withATimerAndNoWorker(JDK, 1);

        scheduler.shutdown();

        assertThat(threads.made()).isEmpty();
        assertThat(scheduler.isTerminated()).isFalse();
    }

    @ParameterizedTest(name = "core {0}")
    @ValueSource(ints = {0, 1})
    void shutdownStartsAWorkerForTimersThatHaveNone(int core) {
        shutDownAndAwait(withATimerAndNoWorker(HEDDLE, core));

        assertThat(task.runs()).isOne();
    }

    private ScheduledThreadPoolExecutor withATimerAndNoWorker(Subject subject, int core) {
        var scheduler = scheduler(subject, core).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        scheduler.schedule(task, 20, MILLISECONDS);
        threads.recover();
        return scheduler;
    }

    @ParameterizedTest(name = "{0}, core {1}")
    @MethodSource("faults")
    void aWorkerThatCannotBeReplacedReportsTheExceptionAndCarriesOn(FactoryFault fault, int core) {
        var failure = new IllegalStateException("planted: afterExecute fails");
        var first = new AtomicBoolean(true);
        var scheduler = scheduler(HEDDLE, core)
                .afterExecute((finished, thrown) -> {
                    if (first.getAndSet(false)) {
                        throw failure;
                    }
                })
                .build();
        Gate gate = occupy(scheduler);
        scheduler.schedule(task, 2, MILLISECONDS);
        threads.failWith(fault);

        gate.open();

        assertThat(task.awaitRun()).isSameAs(gate.awaitArrival());
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }
}
