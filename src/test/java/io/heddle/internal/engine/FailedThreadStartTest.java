package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.PoolLog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** When a thread cannot start, the pool makes do with those that it has. */
class FailedThreadStartTest extends BothQueuesFixture {
    @RegisterExtension
    final PoolLog log = new PoolLog();

    @Override
    protected String name() {
        return log.poolName();
    }

    @ShowsJdkFault
    void theJdkThrowsAtTheSubmitterAlthoughItHasAWorker() {
        var pool = pool(Subject.JDK, 2, 2).build();
        occupy(pool);
        threads.failWith(FactoryFault.THROWS);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(FactoryFault.THROWS.thrownType());
    }

    @ParameterizedTest
    @EnumSource
    void aLiveWorkerTakesTheTask(FactoryFault fault) {
        needsOneQueue();
        for (ThreadPoolExecutor pool : List.of(
                pool(options -> options.threads(1, 4)),
                pool(options -> options.threads(1, 4).queueCapacity(0)),
                pool(options -> options.threads(4).queue(new LinkedBlockingQueue<>())),
                scheduler(options -> options.threads(4)))) {
            threads.recover();
            Gate gate = occupy(pool);
            threads.failWith(fault);

            Future<Thread> future = pool.submit(Thread::currentThread);
            gate.open();

            assertThat(resultOf(future)).isSameAs(gate.awaitArrival());
            assertThat(pool.getPoolSize()).isOne();
        }
    }

    @Test
    void aPoolThatFilledUpForWantOfThreadsRecoversWithItsFactory() {
        assertARefusalStartsTheBacklog(pool(options -> options.threads(2).queueCapacity(0)));
    }

    @OnBothKinds
    void withNoWorkerAndAFactoryThatGivesNoneTheTaskIsRejectedWithTheReason(Kind kind) {
        var pool = pool(kind, 2);
        var task = new Probe();
        threads.failWith(FactoryFault.RETURNS_NULL);

        assertThatThrownBy(() -> pool.execute(task))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll(name(), "thread factory returned null");

        threads.recover();
        assertThat(pool.getQueue()).isEmpty();
        assertThat(resultOf(pool.submit(task::runs))).isZero();
        assertThat(((HeddlePool) pool).stats().rejected()).isOne();
    }

    @Test
    void thatHoldsForAQueueOfYourOwnAndGoesToTheHandler() {
        needsOneQueue();
        var pool = pool(options ->
                options.queue(new LinkedBlockingQueue<>()).whenFull(new ThreadPoolExecutor.CallerRunsPolicy()));
        threads.failWith(FactoryFault.RETURNS_NULL);

        assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(Thread.currentThread());
    }

    @OnBothKinds
    void aFactoryThatGivesNoFurtherThreadIsWarnedOf(Kind kind) {
        var pool = pool(kind, 2);
        occupy(pool);
        threads.failWith(FactoryFault.RETURNS_NULL);

        pool.execute(NOTHING);

        assertThat(log.failures())
                .singleElement()
                .satisfies(cause -> assertThat(cause).hasMessageContaining("returned null"));
    }

    @Test
    @SuppressWarnings("removal") // Only Java 18 and earlier destroy a group, and then the pool must outlive it.
    void threadsStartAfterTheGroupOfThePoolsCreatorHasGone() throws InterruptedException {
        var group = new ThreadGroup("short-lived");
        group.setDaemon(true);
        var built = new CompletableFuture<ExecutorService>();
        var creator = new Thread(
                group, () -> built.complete(HeddleExecutor.builder(name()).build()));
        creator.start();
        creator.join();

        assertThat(resultOf(cleanup.manage(resultOf(built)).submit(() -> "ran")))
                .isEqualTo("ran");
    }

    private void assertARefusalStartsTheBacklog(ThreadPoolExecutor pool) {
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        occupy(pool);
        threads.failWith(FactoryFault.RETURNS_NULL);
        Future<String> queued = pool.submit(() -> "ran");
        threads.recover();

        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThat(resultOf(queued)).isEqualTo("ran");
    }

    @Test
    void aPoolThatFellBehindForWantOfThreadsRecoversWithItsFactory() {
        assertARefusalStartsTheBacklog(pool(options -> options.threads(2).maxQueueWait(Duration.ofNanos(1))));
    }

    @OnBothKinds
    void thereIsOneWarningUntilAThreadStartsAgain(Kind kind) {
        var pool = pool(kind, 8);
        occupy(pool);
        threads.failWith(FactoryFault.START_THROWS);

        pool.execute(NOTHING);
        pool.execute(NOTHING);

        assertThat(log.records()).singleElement().satisfies(warning -> {
            assertThat(warning.getLevel()).isEqualTo(Level.WARNING);
            assertThat(warning.getMessage()).contains("could not start a thread");
            assertThat(warning.getThrown()).isInstanceOf(OutOfMemoryError.class);
        });

        threads.recover();
        occupy(pool);
        threads.failWith(FactoryFault.THROWS);
        // These block, and outnumber the threads that the recovery can have started.
        Gate gate = cleanup.gate();
        IntStream.range(0, 6).forEach(number -> pool.execute(gate));
        // In a work-stealing pool, an idle worker may be the one that tries.
        eventually(() -> assertThat(log.records()).hasSize(2));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RETURNS_NULL")
    void withNoWorkerAtAllTheSubmitterGetsTheFailureAndTheTaskNeverRuns(FactoryFault fault) {
        var pool = pool(options -> options.threads(1).queueCapacity(0));
        var task = new Probe();
        threads.failWith(fault);

        assertThatThrownBy(() -> pool.execute(task)).isInstanceOf(fault.thrownType());

        threads.recover();
        assertThat(resultOf(pool.submit(task::runs))).isZero();
    }

    @Test
    void onceThreadsStartAgainNoTaskWaitsWhileThePoolCouldGrow() {
        var pool = pool(options -> options.threads(1, 8));
        Gate gate = occupy(pool);
        threads.failWith(FactoryFault.START_THROWS);
        pool.execute(gate);
        pool.execute(gate);
        threads.recover();

        pool.execute(gate);

        assertThat(pool.getPoolSize()).as("threads for four tasks that block").isEqualTo(4);
        gate.awaitArrivals(4);
    }
}
