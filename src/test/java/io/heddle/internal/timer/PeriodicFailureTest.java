package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.builder.BuilderFixture;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A periodic task's failure is always reported, and on request the series goes on. */
@ParameterizedClass(name = "at a fixed rate: {0}")
@ValueSource(booleans = {true, false})
class PeriodicFailureTest extends BuilderFixture {
    private final boolean atFixedRate;
    private final Exception failure = new IOException("planted: the task fails");
    private final List<Throwable> heard = new CopyOnWriteArrayList<>();
    private final AtomicInteger runs = new AtomicInteger();

    PeriodicFailureTest(boolean atFixedRate) {
        this.atFixedRate = atFixedRate;
    }

    /** Starts a series whose first runs are the given ones, and whose later runs do nothing. */
    private Future<?> repeat(ScheduledExecutorService scheduler, Runnable... firstRuns) {
        Runnable task = () -> {
            int run = runs.getAndIncrement();
            (run < firstRuns.length ? firstRuns[run] : NOTHING).run();
        };
        return atFixedRate
                ? scheduler.scheduleAtFixedRate(task, 0, 1, MILLISECONDS)
                : scheduler.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
    }

    @ShowsJdkFault
    void onTheJdkTheSeriesEndsInSilence() {
        var scheduler = cleanup.manage(new ScheduledThreadPoolExecutor(1, threads));

        Future<?> series = repeat(scheduler, throwing(failure));

        eventually("the series ends", series::isDone);
        shutDownAndAwait(scheduler);
        assertThat(threads.uncaught()).isEmpty();
    }

    @Test
    void byDefaultTheSeriesEndsAndTheFailureIsReported() {
        var scheduler = scheduler(options -> options.onFailure(heard::add));

        Future<?> series = repeat(scheduler, throwing(failure));

        assertThatThrownBy(() -> resultOf(series)).hasCause(failure);
        shutDownAndAwait(scheduler);
        assertThat(heard).containsExactly(failure);
        assertThat(runs).hasValue(1);
    }

    @Test
    void onRequestEachExceptionIsReportedAndTheTaskRunsAgain() {
        var scheduler = scheduler(options -> options.continueAfterFailure().onFailure(heard::add));
        var unchecked = new IllegalStateException("planted: the task fails again");
        var later = new Probe();

        Future<?> series = repeat(scheduler, throwing(failure), NOTHING, throwing(unchecked), later);

        later.awaitRun();
        assertThat(heard).containsExactly(failure, unchecked);
        assertThat(series).isNotDone();
    }

    @Test
    void withoutAListenerTheReportGoesToTheThreadsHandler() {
        var later = new Probe();

        repeat(scheduler(options -> options.continueAfterFailure()), throwing(failure), later);

        later.awaitRun();
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void aListenerThatThrowsDoesNotEndTheSeries() {
        var scheduler = scheduler(options -> options.continueAfterFailure().onFailure(thrown -> {
            throw new LinkageError("planted: the listener fails");
        }));
        var later = new Probe();

        repeat(scheduler, throwing(failure), later);

        later.awaitRun();
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void anErrorStillEndsTheSeries() {
        var scheduler = scheduler(options -> options.continueAfterFailure().onFailure(heard::add));
        var error = new LinkageError("planted: the task fails badly");

        Future<?> series = repeat(scheduler, throwing(failure), throwing(error));

        assertThatThrownBy(() -> resultOf(series)).hasCause(error);
        shutDownAndAwait(scheduler);
        assertThat(heard).containsExactly(failure, error);
        assertThat(runs).hasValue(2);
    }

    @ParameterizedTest(name = "continuing after failures: {0}")
    @ValueSource(booleans = {true, false})
    void whatARunThrowsBecauseItWasCancelledIsNoFailure(boolean continues) {
        var scheduler =
                scheduler(options -> (continues ? options.continueAfterFailure() : options).onFailure(heard::add));
        Gate gate = cleanup.gate();
        Future<?> series = repeat(scheduler, () -> {
            gate.run();
            throw new IllegalStateException("planted: the run was interrupted");
        });
        gate.awaitArrival();

        series.cancel(true);

        shutDownAndAwait(scheduler);
        assertThat(runs).hasValue(1);
        assertThat(heard).isEmpty();
    }
}
