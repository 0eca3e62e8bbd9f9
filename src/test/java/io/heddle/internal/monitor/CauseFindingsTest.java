package io.heddle.internal.monitor;

import static io.heddle.Finding.Kind.FAILING;
import static io.heddle.Finding.Kind.LATE_TIMERS;
import static io.heddle.Finding.Kind.LOCK_CONTENTION;
import static io.heddle.Finding.Kind.REJECTING;
import static io.heddle.Finding.Kind.STALLED;
import static io.heddle.Finding.Kind.STUCK_TASK;
import static io.heddle.Finding.Kind.THREAD_EXPLOSION;
import static io.heddle.Finding.Kind.WAITING_ON_EACH_OTHER;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each cause's finding says, in scenes that latches hold still. The corpus has the moving ones. */
class CauseFindingsTest extends ObservationFixture {
    private static final Duration IMPATIENT = Duration.ofMillis(100);

    private final RuntimeException rare = new ArithmeticException("two\nlines");

    private static String firstOf(List<Finding> findings, Finding.Kind kind) {
        assertThat(findings).extracting(Finding::kind).startsWith(kind);
        return findings.get(0).toString();
    }

    private HeddleExecutor full(RejectedExecutionHandler handler) {
        var pool = construct(1, 1, new HeddleQueue<>(1));
        pool.setRejectedExecutionHandler(handler);
        occupy(pool);
        pool.execute(NOTHING);
        return pool;
    }

    @Test
    void rejectionsComeWithTheirRateAndReason() {
        var pool = full(new ThreadPoolExecutor.DiscardPolicy());
        execute(pool, 7, NOTHING);

        assertThat(firstOf(pool.diagnose(), REJECTING))
                .contains("tasks a second", "7 were rejected, because the pool is full", "capacity 1");
    }

    @Test
    void tasksThatTheirCallersRunAreNotRefused() {
        var pool = full(new ThreadPoolExecutor.CallerRunsPolicy());
        execute(pool, 7, NOTHING);

        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void aStallGroupsTheStacksAndListsOnlySomeOfTheStuckTasks() {
        var pool = construct(11, 11, new LinkedBlockingQueue<>());
        Gate gate = cleanup.gate();
        execute(pool, 10, gate);
        pool.execute(blocking(Duration.ofHours(1)));
        pool.execute(NOTHING);
        gate.awaitArrivals(10);
        threads.awaitAllParked();

        List<Finding> findings = pool.diagnose(IMPATIENT);

        assertThat(firstOf(findings, STALLED))
                .containsSubsequence("1 task queued", "10 threads, such as", "Gate.run", "1 thread, ", "parkNanos");
        assertThat(findings).filteredOn(finding -> finding.kind() == STUCK_TASK).hasSize(8);
        assertThat(pool.diagnose()).isEmpty();
    }

    @OnEveryFlavour
    void failuresAreCountedByClassWithAnExampleUntilTasksSucceed(Flavour flavour) {
        var pool = create(flavour, 1);
        for (int task = 0; task < 10; task++) {
            Future<?> future = pool.submit(failing(task < 7 ? failure : rare));
            var unused = catchThrowable(future::get);
        }
        statsAfter(10, pool);

        assertThat(firstOf(pool.diagnose(), FAILING))
                .containsSubsequence(
                        "10 of 10", "7 threw " + failure, "3 threw java.lang.ArithmeticException: two\\u000alines");

        execute(pool, 50, NOTHING);
        statsAfter(60, pool);
        assertThat(pool.diagnose()).isEmpty();
    }

    @Test
    void aMonitorIsNamedWithItsHolder() {
        var pool = construct(4, 4, new HeddleQueue<>());
        var monitor = new StringBuilder();
        List<Finding> findings;

        synchronized (monitor) {
            execute(pool, 5, () -> {
                synchronized (monitor) {
                    monitor.append('x');
                }
            });
            eventually(() -> assertThat(pool.diagnose()).isNotEmpty());
            findings = pool.diagnose();
        }

        assertThat(firstOf(findings, LOCK_CONTENTION))
                .contains(
                        "java.lang.StringBuilder@",
                        "CauseFindingsTest.java:",
                        "held by \"" + Thread.currentThread().getName());
    }

    @ParameterizedTest
    @ValueSource(strings = {"future", "stage", "lane"})
    void poolsThatWaitOnEachOtherAreNamedInTheirCycle(String way) {
        List<HeddleExecutor> pools = Stream.of("a", "b", "c")
                .map(name -> cleanup.manage(HeddleExecutor.builder(name)
                        .threads(1)
                        .threadFactory(threads)
                        .build()))
                .toList();
        var allRunning = new CountDownLatch(3);
        var allSubmitted = new CountDownLatch(3);
        for (int index = 0; index < 3; index++) {
            HeddleExecutor next = pools.get((index + 1) % 3);
            pools.get(index).execute(() -> {
                allRunning.countDown();
                await(allRunning);
                Future<?> future = switch (way) {
                    case "future" -> next.submit(NOTHING);
                    case "stage" -> CompletableFuture.runAsync(NOTHING, next);
                    default -> next.lane().run(NOTHING);
                };
                allSubmitted.countDown();
                var unused = catchThrowable(() -> future.get(1, HOURS));
            });
        }
        await(allSubmitted);
        threads.awaitAllParked();

        assertThat(firstOf(pools.get(1).diagnose(), WAITING_ON_EACH_OTHER))
                .contains("\"b\" -> \"c\" -> \"a\" -> \"b\"");
    }

    @OnEveryScheduler
    void lateTimersComeWithTheTaskThatHoldsTheThread(Flavour flavour) {
        var scheduler = createScheduler(flavour, 1);
        Gate gate = occupy(scheduler);
        scheduler.schedule(NOTHING, 1, MILLISECONDS);
        eventually(
                "the timer is late",
                () -> scheduler.stats().oldestWait().orElse(Duration.ZERO).compareTo(IMPATIENT) > 0);

        assertThat(firstOf(scheduler.diagnose(), LATE_TIMERS)).contains("The first timer is", "Gate.run");

        gate.open();
        statsAfter(2, scheduler);
        assertThat(firstOf(scheduler.diagnose(), LATE_TIMERS)).contains("held a timer up 1 time");
    }

    @Test
    void blockedThreadsAreAnExplosionOnlyWhileTheyRise() {
        var pool = cleanup.manage((HeddleExecutor) HeddleExecutors.newCachedThreadPool(threads));
        Gate gate = cleanup.gate();
        execute(pool, 300, gate);
        gate.awaitArrivals(300);

        var diagnosis = cleanup.inBackground(pool::diagnose);
        while (!diagnosis.outcome().isDone()) {
            pool.execute(gate);
            var unused = catchThrowable(() -> diagnosis.outcome().get(10, MILLISECONDS));
        }

        assertThat(firstOf(diagnosis.result(), THREAD_EXPLOSION)).contains("threads, such as", "Gate.run");
        eventually(() -> assertThat(pool.diagnose()).isEmpty());
    }
}
