package io.heddle.internal.engine;

import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code shutdown} starts a worker for a backlog that has none. */
class BacklogWithoutAWorkerTest extends PoolFixture {
    private final Probe backlog = new Probe();

    @ShowsJdkFault
    void theJdkNeverTerminatesThoughItsFactoryHasRecovered() {
        var pool = withABacklogAndNoWorker(Subject.JDK, 1);

        pool.shutdown();

        assertThat(threads.made()).isEmpty();
        assertThat(pool.isTerminated()).isFalse();
    }

    @OnHeddle
    void shutdownRunsTheBacklogOnceTheFactoryHasRecovered(Subject subject) {
        shutDownAndAwait(withABacklogAndNoWorker(subject, 1));

        assertThat(backlog.runs()).isOne();
    }

    @OnHeddle
    void shutdownRunsTheBacklogOfAPoolWithNoCoreThreads(Subject subject) {
        shutDownAndAwait(withABacklogAndNoWorker(subject, 0));

        assertThat(backlog.runs()).isOne();
    }

    @OnHeddle
    void shutdownRunsTasksThatWerePutStraightIntoTheQueue(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        pool.getQueue().add(backlog);

        shutDownAndAwait(pool);

        assertThat(backlog.runs()).isOne();
    }

    @OnHeddle
    void aSecondShutdownTriesTheFactoryAgain(Subject subject) {
        var pool = withABacklogAndNoWorker(subject, 1);
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.shutdown();
        threads.recover();

        shutDownAndAwait(pool);

        assertThat(backlog.runs()).isOne();
    }

    @ParameterizedTest
    @EnumSource(value = FactoryFault.class, names = "RETURNS_NULL", mode = EnumSource.Mode.EXCLUDE)
    void aFactoryFailureInsideShutdownGoesToTheCallersUncaughtHandler(FactoryFault fault) {
        var pool = withABacklogAndNoWorker(Subject.HEDDLE, 1);
        threads.failWith(fault);
        List<Throwable> reported = new CopyOnWriteArrayList<>();

        var caller = cleanup.runInBackground(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> reported.add(thrown));
            pool.shutdown();
        });

        assertThat(caller.thrown()).isNull();
        assertThat(reported).singleElement().isInstanceOf(fault.thrownType());
        assertThat(pool.isShutdown()).isTrue();
        assertThat(pool.shutdownNow()).containsExactly(backlog);
    }

    private ThreadPoolExecutor withABacklogAndNoWorker(Subject subject, int core) {
        var pool = pool(subject, core, 1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(backlog);
        threads.recover();
        return pool;
    }
}
