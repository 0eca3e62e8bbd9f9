package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import io.heddle.HeddleTasks;
import io.heddle.ShutdownReport;
import io.heddle.testing.Gate;
import io.heddle.testing.Waits;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** A shutdown does not wait for what cannot end in time: the task that asks for it, or a timer that is not yet due. */
class OwnTerminationTest extends BothQueuesFixture {
    @OnBothKinds
    void aTaskThatShutsItsPoolDownGracefullyWaitsForTheOthersOnly(Kind kind) {
        var pool = pool(kind, 2);
        Gate other = occupy(pool);

        Future<ShutdownReport> report = pool.submit(() -> ((HeddlePool) pool).shutdownGracefully(AN_HOUR));
        eventually("the pool shuts down", pool::isShutdown);
        threads.awaitAllParked();
        assertThat(report).isNotDone();
        other.open();

        assertThat(resultOf(report)).isEqualTo(new ShutdownReport(false, List.of(), List.of(), List.of()));
        awaitTermination(pool);
    }

    @Test
    void soDoesATaskOfADropInPool() {
        var pool = (HeddlePool) cleanup.manage(HeddleExecutors.newFixedThreadPool(1, threads));

        assertThat(resultOf(pool.submit(() -> pool.shutdownGracefully(AN_HOUR))).forced())
                .isFalse();
    }

    @OnBothKinds
    void theOnlyWorkersBacklogRunsAfterIt(Kind kind) {
        var pool = pool(kind, 1);

        Future<Future<String>> backlog = pool.submit(() -> {
            Future<String> queued = pool.submit(() -> "ran");
            pool.shutdown();
            assertThat(pool.awaitTermination(1, HOURS)).isFalse();
            return queued;
        });

        assertThat(resultOf(resultOf(backlog))).isEqualTo("ran");
    }

    @OnBothKinds
    void twoTasksThatBothAwaitTerminationDoNotWaitForEachOther(Kind kind) {
        var pool = pool(kind, 2);
        Callable<Boolean> waiter = () -> pool.awaitTermination(1, HOURS);
        List<Future<Boolean>> waiters = List.of(pool.submit(waiter), pool.submit(waiter));

        pool.shutdown();

        assertThat(waiters).map(Waits::resultOf).containsOnly(false);
    }

    @OnBothKinds
    void whenTimeRunsOutTheCallerIsNeitherInterruptedNorReported(Kind kind) {
        var pool = pool(kind, 2);
        Gate other = occupy(pool);

        Future<ShutdownReport> report = pool.submit(() -> {
            ShutdownReport made = ((HeddlePool) pool).shutdownGracefully(Duration.ZERO);
            assertThat(Thread.interrupted()).isFalse();
            return made;
        });

        assertThat(resultOf(report).forced()).isTrue();
        assertThat(resultOf(report).neverRan()).isEmpty();
        assertThat(resultOf(report).interrupted()).map(HeddleTasks::submitted).containsExactly(other);
        assertThat(resultOf(report).stillRunning()).isEmpty();
        other.awaitInterrupt();
    }

    @OnBothKinds
    @EnabledForJreRange(min = JRE.JAVA_19)
    void aTaskCanCloseItsOwnPool(Kind kind) {
        var pool = pool(kind, 1);

        resultOf(pool.submit(() -> {
            ((AutoCloseable) pool).close();
            return null;
        }));

        awaitTermination(pool);
    }

    @Test
    void aTimerThatCannotBeDueInTimeIsReportedAndNotWaitedFor() {
        var scheduler = scheduler(options -> options.threads(1));
        Future<String> near = scheduler.schedule(() -> "ran", 20, MILLISECONDS);
        Future<?> far = scheduler.schedule(NOTHING, 2, HOURS);

        ShutdownReport report = scheduler.shutdownGracefully(AN_HOUR);

        assertThat(resultOf(near)).isEqualTo("ran");
        assertThat(report.forced()).isTrue();
        assertThat(report.neverRan()).containsExactly((Runnable) far);
        assertThat(far).isCancelled();
        assertThat(scheduler.isTerminated()).isTrue();
    }

    @OnBothKinds
    void aGracefulShutdownByTheOnlyWorkerStillRunsTheBacklog(Kind kind) {
        var pool = pool(kind, 1);

        Future<Boolean> backlogHadRun = pool.submit(() -> {
            Future<?> queued = pool.submit(NOTHING);
            assertThat(((HeddlePool) pool).shutdownGracefully(AN_HOUR).forced()).isFalse();
            return queued.isDone();
        });

        assertThat(resultOf(backlogHadRun)).isTrue();
    }
}
