package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.STUCK_TASK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.StuckTask;
import io.heddle.testing.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** The listener for stuck tasks, and the thread that calls it. */
class WatchdogTest extends ObservationFixture {
    private static final Duration THRESHOLD = ofMillis(8);
    private static final AtomicInteger POOLS = new AtomicInteger();

    private final String name = "watched" + POOLS.incrementAndGet();
    private final List<StuckTask> reports = new CopyOnWriteArrayList<>();

    private HeddleExecutor watched(Duration threshold, Consumer<StuckTask> afterwards) {
        return cleanup.manage(HeddleExecutor.builder(name)
                .threads(3)
                .threadFactory(threads)
                .onStuckTask(threshold, task -> {
                    reports.add(task);
                    afterwards.accept(task);
                })
                .build());
    }

    private HeddleExecutor watched(Duration threshold) {
        return watched(threshold, task -> {});
    }

    private void awaitReports(int count) {
        eventually(() -> assertThat(reports).hasSize(count));
    }

    private List<Thread> watchdogs() {
        // Unlike getAllStackTraces, this stops no thread.
        Thread[] all = new Thread[2 * Thread.activeCount() + 16];
        return Arrays.stream(all, 0, Thread.enumerate(all))
                .filter(thread -> thread.getName().startsWith("watchdog-of-" + name + "-"))
                .toList();
    }

    private Thread awaitWatchdog() {
        eventually(() -> assertThat(watchdogs()).hasSize(1));
        return watchdogs().get(0);
    }

    private void awaitNoWatchdog() {
        eventually(() -> assertThat(watchdogs()).isEmpty());
    }

    @Test
    void aReportHasTheThreadTheTimeAndTheStack() {
        long start = System.nanoTime();
        Gate gate = occupy(watched(ofMillis(100)));

        awaitReports(1);

        StuckTask task = reports.get(0);
        assertThat(task.thread()).isSameAs(gate.awaitArrival());
        assertThat(task.runningFor()).isBetween(ofMillis(100), ofNanos(System.nanoTime() - start));
        assertThat(task.stack())
                .extracting(StackTraceElement::getClassName)
                .contains("io.heddle.internal.engine.Worker");
        assertThat(task.toString())
                .startsWith("Thread \"recorded-0\"")
                .contains("    at " + task.stack().get(0));
    }

    @Test
    void aTaskIsReportedOnceHoweverLongItGoesOn() {
        var pool = watched(THRESHOLD);
        List<Thread> stuck = new ArrayList<>();

        // Each later report shows that the watchdog has looked at the earlier tasks again.
        for (int count = 1; count <= 3; count++) {
            stuck.add(occupy(pool).awaitArrival());
            awaitReports(count);
        }

        assertThat(reports).extracting(StuckTask::thread).isEqualTo(stuck);
    }

    @Test
    void aSchedulerReportsEachStuckTaskOfOneWorker() {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder(name)
                .threads(1)
                .timing(false)
                .onStuckTask(THRESHOLD, reports::add)
                .build());
        Gate first = occupy(scheduler);
        scheduler.execute(cleanup.gate());
        awaitReports(1);

        first.open();

        awaitReports(2);
        assertThat(reports).extracting(StuckTask::thread).containsOnly(first.awaitArrival());
    }

    @Test
    void aTaskThatSticksInAFloodIsReported() {
        var pool = cleanup.manage(HeddleExecutor.builder(name)
                .threads(1)
                .queueCapacity(50_000)
                .onStuckTask(THRESHOLD, reports::add)
                .build());
        Gate start = occupy(pool);
        execute(pool, 20_000, NOTHING);
        Gate last = cleanup.gate();
        pool.execute(last);
        pool.execute(NOTHING);
        awaitReports(1);
        reports.clear();

        start.open();

        last.awaitArrival();
        eventually(() -> assertThat(reports).isNotEmpty());
    }

    @Test
    void tasksWithinTheThresholdAreNotReported() {
        var pool = watched(ofHours(1));
        Gate gate = occupy(pool);
        Thread watchdog = awaitWatchdog();
        awaitParked(watchdog);

        gate.open();
        shutDownAndAwait(pool);
        awaitDeath(watchdog);

        assertThat(reports).isEmpty();
    }

    @Test
    void theListenerRunsOnADaemonThatIsNoWorker() {
        var caller = new CompletableFuture<Thread>();
        occupy(watched(THRESHOLD, task -> caller.complete(Thread.currentThread())));

        assertThat(resultOf(caller)).isNotIn(threads.made()).returns(true, Thread::isDaemon);
    }

    @Test
    void aListenerThatThrowsIsLoggedAndHarmsNeitherTasksNorLaterReports() {
        List<Throwable> logged = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("io.heddle");
        logger.setFilter(entry -> {
            logged.add(entry.getThrown());
            return false;
        });
        try {
            var pool = watched(THRESHOLD, task -> {
                Thread.currentThread().interrupt();
                throw failure;
            });
            Gate first = occupy(pool);
            awaitReports(1);
            Gate second = occupy(pool);

            eventually(() -> assertThat(logged).filteredOn(failure::equals).hasSize(2));
            first.open();
            second.open();
            assertCounts(finalStats(pool), 2, 0, 0);
            assertThat(first.wasInterrupted()).isFalse();
            awaitNoWatchdog();
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void aListenerThatBlocksHoldsUpNeitherTasksNorDiagnosisNorTermination() {
        Gate listener = cleanup.stubbornGate();
        var pool = watched(THRESHOLD, task -> listener.run());
        Gate stuck = occupy(pool);
        Thread watchdog = listener.awaitArrival();

        assertThat(pool.diagnose()).extracting(Finding::kind).containsExactly(STUCK_TASK);
        stuck.open();
        execute(pool, 100, NOTHING);
        assertCounts(finalStats(pool), 101, 0, 0);

        listener.open();
        awaitDeath(watchdog);
    }

    @Test
    void thereIsNoThreadBeforeTheFirstTaskOrWhileIdle() {
        var pool = watched(THRESHOLD);
        assertThat(watchdogs()).isEmpty();

        for (int round = 1; round <= 3; round++) {
            Gate gate = occupy(pool);
            awaitReports(round);
            gate.open();
            awaitNoWatchdog();
        }
    }

    @Test
    void thereIsNoThreadWhileASchedulerWaitsForATimer() {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder(name)
                .threadFactory(threads)
                .onStuckTask(THRESHOLD, reports::add)
                .build());

        scheduler.schedule(NOTHING, 1, HOURS);
        threads.awaitAllParked();

        awaitNoWatchdog();
        assertThat(reports).isEmpty();
    }

    @Test
    void noTaskSlipsInAsTheWatchdogStandsDown() {
        var pool = watched(ofMillis(1));

        for (int round = 0; round < 100; round++) {
            Gate gate = occupy(pool);
            awaitReports(round + 1);
            gate.open();
            computing(ofNanos(15_000L * round)).run();
        }

        assertThat(finalStats(pool).completed()).isEqualTo(reports.size());
    }

    @Test
    void aTrickleOfShortTasksDoesNotStartAThreadForEach() {
        var pool = watched(ofHours(1));
        long start = System.nanoTime();

        for (int i = 0; i < 100; i++) {
            resultOf(pool.submit(NOTHING));
            threads.awaitAllParked();
        }
        occupy(pool);

        String watchdog = awaitWatchdog().getName();
        long started = Long.parseLong(watchdog.substring(watchdog.lastIndexOf('-') + 1));
        assertThat(started)
                .isLessThanOrEqualTo(2 + ofNanos(System.nanoTime() - start).toSeconds());
    }
}
