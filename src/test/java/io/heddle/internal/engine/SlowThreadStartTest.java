package io.heddle.internal.engine;

import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Caller;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A task that queues because another submitter is starting the only worker must run, whatever becomes of that start. */
class SlowThreadStartTest extends PoolFixture {
    private final Gate inFactory = cleanup.gate();
    private final Probe first = new Probe();
    private final Probe second = new Probe();
    private final List<Throwable> reportedToStarter = new CopyOnWriteArrayList<>();

    static Stream<Arguments> faults() {
        return Stream.of(Subject.HEDDLE, Subject.HEDDLE_WITH_ITS_QUEUE)
                .flatMap(subject -> Stream.of(FactoryFault.values())
                        .flatMap(fault -> Stream.of(arguments(subject, fault, 0), arguments(subject, fault, 1))));
    }

    @ShowsJdkFault
    void theJdkStrandsTheTaskIfThePoolShutsDownMeanwhile() {
        var pool = pool(Subject.JDK, 1, 1).build();
        var starter = queueBehindASlowStart(pool);

        pool.shutdown();
        inFactory.open();

        assertThat(starter.thrown()).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getQueue()).containsExactly(second);
        assertThat(pool.isTerminated()).isFalse();
    }

    @OnHeddle
    void theTaskRunsIfThePoolShutsDownMeanwhile(Subject subject) {
        assertSurvivesShutdown(pool(subject, 1, 1).build());
    }

    @OnHeddle
    void theTaskRunsIfAPoolWithNoCoreThreadsShutsDownMeanwhile(Subject subject) {
        assertSurvivesShutdown(pool(subject, 0, 1).build());
    }

    @OnHeddle
    void theTaskRunsIfTheSlowStartWasAPrestart(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        threads.duringNextCall(inFactory);
        cleanup.inBackground(pool::prestartCoreThread);
        inFactory.awaitArrival();
        pool.execute(second);

        pool.shutdown();
        inFactory.open();

        awaitTermination(pool);
        assertThat(second.runs()).isOne();
    }

    @OnHeddle
    void theTaskIsHandedBackIfThePoolStopsMeanwhile(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var starter = queueBehindASlowStart(pool);

        assertThat(pool.shutdownNow()).containsExactly(second);
        inFactory.open();

        awaitTermination(pool);
        assertThat(first.runs()).isEqualTo(starter.thrown() == null ? 1 : 0);
        assertThat(second.runs()).isZero();
    }

    @ShowsJdkFault
    void theJdkStrandsTheTaskIfTheStartFails() {
        var pool = pool(Subject.JDK, 1, 1).build();
        threads.failWith(FactoryFault.THROWS);
        var starter = queueBehindASlowStart(pool);

        inFactory.open();

        assertThat(starter.thrown()).isInstanceOf(FactoryFault.THROWS.thrownType());
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getQueue()).containsExactly(second);
    }

    @ParameterizedTest(name = "{0}, {1}, core {2}")
    @MethodSource("faults")
    void theTaskRunsIfTheStartFails(Subject subject, FactoryFault fault, int core) {
        var pool = pool(subject, core, 1).build();
        threads.failWith(fault);
        var starter = queueBehindASlowStart(pool);

        inFactory.open();

        second.awaitRun();
        assertFailureSurfacedOnce(fault, starter);
        shutDownAndAwait(pool);
        assertThat(first.runs()).isEqualTo(starter.thrown() == null ? 1 : 0);
    }

    @ParameterizedTest(name = "{0}, {1}, core {2}")
    @MethodSource("faults")
    void theTaskRunsIfThePoolShutsDownMeanwhileAndTheStartFails(Subject subject, FactoryFault fault, int core) {
        threads.failWith(fault);

        var starter = assertSurvivesShutdown(pool(subject, core, 1).build());

        assertFailureSurfacedOnce(fault, starter);
    }

    /**
     * The worker started for the second task may take the first before it is withdrawn. Then {@code execute} must not
     * throw, and the failure goes to the starter's uncaught-exception handler.
     */
    private void assertFailureSurfacedOnce(FactoryFault fault, Caller<?> starter) {
        Throwable thrown = starter.thrown();
        if (fault == FactoryFault.RETURNS_NULL) {
            assertThat(reportedToStarter).isEmpty();
        } else {
            assertThat(Stream.concat(Stream.ofNullable(thrown), reportedToStarter.stream()))
                    .singleElement()
                    .isInstanceOf(fault.thrownType());
        }
    }

    private Caller<?> assertSurvivesShutdown(ThreadPoolExecutor pool) {
        var starter = queueBehindASlowStart(pool);

        pool.shutdown();
        inFactory.open();

        awaitTermination(pool);
        assertThat(second.runs()).isOne();
        assertThat(first.runs()).isEqualTo(starter.thrown() == null ? 1 : 0);
        return starter;
    }

    /** Holds the first task's submitter inside the factory, and submits the second. Only that one call may fail. */
    private Caller<?> queueBehindASlowStart(ThreadPoolExecutor pool) {
        threads.duringNextCall(inFactory);
        var starter = cleanup.runInBackground(() -> pool.execute(first));
        inFactory.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> reportedToStarter.add(thrown));
        threads.recover();
        pool.execute(second);
        return starter;
    }
}
