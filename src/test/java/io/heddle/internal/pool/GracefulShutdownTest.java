package io.heddle.internal.pool;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddlePool;
import io.heddle.HeddleTasks;
import io.heddle.ShutdownReport;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.Origin;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code shutdownGracefully} waits, then interrupts, and reports what is left. */
class GracefulShutdownTest extends BothQueuesFixture {
    private static final ShutdownReport CLEAN = new ShutdownReport(false, List.of(), List.of(), List.of());

    private static ShutdownReport shutDown(ExecutorService pool, Duration timeout) {
        return ((HeddlePool) pool).shutdownGracefully(timeout);
    }

    @ParameterizedTest
    @EnumSource
    void itRefusesNewTasksAndWaitsForTheBacklog(Origin origin) {
        var pool = origin.create(1, threads, cleanup);
        Gate gate = occupy(pool);
        var queued = new Probe();
        pool.execute(queued);

        Caller<ShutdownReport> closer = cleanup.inBackground(() -> shutDown(pool, ChronoUnit.FOREVER.getDuration()));
        eventually("shut down", pool::isShutdown);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        gate.open();

        assertThat(closer.result()).isEqualTo(CLEAN);
        assertThat(pool.isTerminated()).isTrue();
        assertThat(queued.runs()).isOne();
        assertThat(gate.wasInterrupted()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void whenTimeRunsOutItInterruptsAndReportsTheTasksThatNeverRan(Origin origin) {
        var pool = origin.create(1, threads, cleanup);
        Gate gate = occupy(pool);
        var queued = new Probe();
        var future = (Runnable) pool.submit(queued);

        ShutdownReport report = shutDown(pool, Duration.ofMillis(5));

        assertThat(report.forced()).isTrue();
        assertThat(report.neverRan()).containsExactly(future);
        awaitTermination(pool);
        assertThat(gate.wasInterrupted()).isTrue();
        assertThat(queued.runs()).isZero();
    }

    @OnBothKinds
    void aBuildersPoolCancelsTheFuturesThatItReports(Kind kind) {
        var pool = pool(kind, 1);
        occupy(pool);
        Future<?> future = pool.submit(NOTHING);

        assertThat(shutDown(pool, Duration.ZERO).neverRan()).containsExactly((Runnable) future);
        assertThat(future).isCancelled();
    }

    @Test
    void onlyTheThreadsThatIgnoreTheInterruptAreReported() {
        var pool = pool(options -> options.threads(3));
        Gate stubborn = cleanup.stubbornGate();
        pool.execute(stubborn);
        Thread stuck = stubborn.awaitArrival();
        Gate yielding = occupy(pool);
        pool.submit(NOTHING);
        eventually("the third task is over", () -> pool.getCompletedTaskCount() == 1);

        ShutdownReport report = shutDown(pool, Duration.ZERO);

        assertThat(report.neverRan()).isEmpty();
        assertThat(report.interrupted()).containsExactlyInAnyOrder(stubborn, yielding);
        assertThat(report.stillRunning()).containsExactly(stuck);
        assertThat(pool.isTerminated()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptedCallerStopsThePoolAtOnceAndKeepsItsFlag(Origin origin) {
        var pool = origin.create(1, threads, cleanup);
        Gate stubborn = cleanup.stubbornGate();
        pool.execute(stubborn);
        Thread stuck = stubborn.awaitArrival();
        var queued = (Runnable) pool.submit(NOTHING);
        var closer = cleanup.inBackground(() -> List.of(shutDown(pool, AN_HOUR), Thread.interrupted()));
        eventually("shut down", pool::isShutdown);

        closer.thread().interrupt();

        var report = (ShutdownReport) closer.result().get(0);
        assertThat(report.neverRan()).containsExactly(queued);
        assertThat(report.interrupted()).map(HeddleTasks::submitted).containsExactly(stubborn);
        assertThat(report.stillRunning()).containsExactly(stuck);
        assertThat(closer.result().get(1)).isEqualTo(true);
        stubborn.awaitInterrupt();
    }

    @ParameterizedTest
    @EnumSource
    void anUnusedOrTerminatedPoolNeedsNoTime(Origin origin) {
        var pool = origin.create(1, threads, cleanup);

        assertThat(shutDown(pool, Duration.ZERO)).isEqualTo(CLEAN);
        assertThat(shutDown(pool, Duration.ZERO)).isEqualTo(CLEAN);
    }

    @Test
    void aSchedulerEndsItsSeriesAndReportsTheTimersThatWereNotDueInTime() {
        var scheduler = scheduler(options -> options.threads(1));
        Future<?> series = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        var far = (Runnable) scheduler.schedule(NOTHING, 1, HOURS);

        assertThat(shutDown(scheduler, Duration.ofMillis(5)))
                .isEqualTo(new ShutdownReport(true, List.of(far), List.of(), List.of()));
        assertThat(series).isCancelled();
    }

    @OnBothKinds
    void aBadTimeoutIsNamedAndThePoolKeepsRunning(Kind kind) {
        var pool = pool(kind, 1);

        assertThatNullPointerException().isThrownBy(() -> shutDown(pool, null)).withMessageContaining("timeout");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shutDown(pool, Duration.ofNanos(-1)))
                .withMessageContaining("timeout");
        assertThat(pool.isShutdown()).isFalse();
    }

    @Test
    void aReportKeepsItsOwnCopies() {
        List<Runnable> tasks = new ArrayList<>(List.of(NOTHING));
        var report = new ShutdownReport(true, tasks, tasks, new ArrayList<>());

        tasks.clear();

        assertThat(report.neverRan()).containsExactly(NOTHING).isUnmodifiable();
        assertThat(report.interrupted()).containsExactly(NOTHING).isUnmodifiable();
        assertThat(report.stillRunning()).isUnmodifiable();
    }
}
