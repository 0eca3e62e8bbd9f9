package io.heddle.internal.failure;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutors;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BuilderFixture;
import io.heddle.testing.builder.Garbage;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.PoolLog;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** User code that blocks while one pool reports or cleans up holds up no other pool, and no termination. */
class FailureIsolationTest extends BuilderFixture {
    @RegisterExtension
    final PoolLog log = new PoolLog();

    private final Exception failure = new IOException("planted: the task fails");

    @Override
    protected String name() {
        return log.poolName();
    }

    private void failUnread(ExecutorService pool) {
        pool.submit(failing(failure));
        resultOf(pool.submit(NOTHING));
    }

    private void assertThatAnotherPoolReports(Kind kind) {
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        failUnread(pool(kind, 1, options -> options.onFailure(heard::add)));
        Garbage.collectUntil("the other pool reports", () -> heard.contains(failure));
    }

    @OnBothKinds
    void aListenerThatBlocksHoldsUpNeitherAnotherPoolNorItsOwnTermination(Kind kind) {
        Gate gate = cleanup.gate();
        var reporting = new CompletableFuture<Thread>();
        var blocked = pool(
                kind,
                1,
                options -> options.onFailure(thrown -> {
                    reporting.complete(Thread.currentThread());
                    gate.run();
                }));
        failUnread(blocked);
        Garbage.collectUntil("the listener is called", reporting::isDone);
        failUnread(blocked);

        assertThatAnotherPoolReports(kind);
        shutDownAndAwait(blocked);

        assertThat(log.records())
                .singleElement()
                .satisfies(line -> assertThat(line.getMessage()).contains("has terminated with 1 failed task "));
        gate.open();
        Garbage.collect();
        gate.awaitArrivals(2);
    }

    @OnBothKinds
    void theReportingThreadIsADaemonThatEndsWhenAllIsReported(Kind kind) {
        var reporting = new CompletableFuture<Thread>();
        failUnread(pool(kind, 1, options -> options.onFailure(thrown -> reporting.complete(Thread.currentThread()))));

        Garbage.collectUntil("the listener is called", reporting::isDone);

        Thread thread = resultOf(reporting);
        assertThat(thread.isDaemon()).isTrue();
        assertThat(thread.getName()).isEqualTo("failures-of-" + name() + "-1");
        awaitDeath(thread);
    }

    @Test
    void aLoggerThatBlocksDoesNotHoldUpTermination() {
        Gate gate = cleanup.gate();
        Logger.getLogger("io.heddle").setFilter(line -> {
            if (line.getMessage().contains(name())) {
                gate.run();
            }
            return false;
        });
        var pool = pool(Kind.POOL, 1);
        Future<?> kept = pool.submit(failing(failure));

        shutDownAndAwait(pool);

        gate.awaitArrival();
        assertThatThrownBy(kept::get).hasCause(failure);
    }

    @Test
    void aLoggerThatBlocksDoesNotHoldUpTerminationWhenEveryReportThreadIsTaken() {
        Gate reports = cleanup.gate();
        for (int count = 0; count < 256; count++) {
            eventually("a report thread starts", () -> ReportThreads.tryStart(reports, Thread::new));
        }
        Gate logger = cleanup.gate();
        Logger.getLogger("io.heddle").setFilter(line -> {
            if (line.getMessage().contains(name())) {
                logger.run();
            }
            return false;
        });
        var pool = pool(Kind.POOL, 1);
        Future<?> kept = pool.submit(failing(failure));

        shutDownAndAwait(pool);

        reports.open();
        assertThat(logger.awaitArrival().getName()).startsWith("failures-of-" + name());
        assertThatThrownBy(kept::get).hasCause(failure);
    }

    @Test
    void anAbandonedPoolWhoseThreadBlocksItsShutdownHoldsUpNoOtherPool() {
        Gate gate = cleanup.gate();
        var shuttingDown = new CompletableFuture<Thread>();
        var worker = new CompletableFuture<Thread>();
        ThreadFactory factory = task -> new Thread(task) {
            @Override
            public void interrupt() {
                shuttingDown.complete(Thread.currentThread());
                gate.run();
                super.interrupt();
            }
        };
        startAndAbandon(factory, worker);
        Garbage.collectUntil("the pool is being shut down", shuttingDown::isDone);

        assertThatAnotherPoolReports(Kind.POOL);

        gate.open();
        awaitDeath(resultOf(worker));
    }

    @SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps an object alive until that line.
    private static void startAndAbandon(ThreadFactory factory, CompletableFuture<Thread> worker) {
        ExecutorService pool = HeddleExecutors.newSingleThreadExecutor(factory);
        pool.execute(() -> worker.complete(Thread.currentThread()));
        Thread thread = resultOf(worker);
        eventually("the worker is idle", () -> thread.getState() == Thread.State.WAITING);
        Reference.reachabilityFence(pool);
    }
}
