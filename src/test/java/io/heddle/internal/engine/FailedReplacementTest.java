package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** When a task throws and no thread can replace its worker, the exception is reported and the old thread carries on. */
class FailedReplacementTest extends PoolFixture {
    private final RuntimeException failure = new IllegalStateException("planted: the task fails");
    private final Probe backlog = new Probe();

    static Stream<Arguments> faults() {
        return Stream.of(Subject.HEDDLE, Subject.HEDDLE_WITH_ITS_QUEUE)
                .flatMap(subject -> Stream.of(FactoryFault.values())
                        .flatMap(fault -> Stream.of(arguments(subject, fault, 0), arguments(subject, fault, 1))));
    }

    @ShowsJdkFault
    void theJdkLosesTheExceptionAndStrandsTheBacklog() {
        var pool = pool(Subject.JDK, 1, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        threads.failWith(FactoryFault.THROWS);

        gate.open();
        awaitDeath(gate.awaitArrival());

        assertThat(threads.takeUncaught().thrown()).isInstanceOf(FactoryFault.THROWS.thrownType());
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getQueue()).containsExactly(backlog);
    }

    @ParameterizedTest(name = "{0}, {1}, core {2}")
    @MethodSource("faults")
    void theOldThreadReportsTheExceptionAndRunsTheBacklog(Subject subject, FactoryFault fault, int core) {
        var pool = pool(subject, core, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        threads.failWith(fault);

        gate.open();

        assertThat(backlog.awaitRun()).isSameAs(gate.awaitArrival());
        var uncaught = threads.takeUncaught();
        assertThat(uncaught.thread()).isSameAs(gate.awaitArrival());
        assertThat(uncaught.thrown()).isSameAs(failure);
        if (fault == FactoryFault.RETURNS_NULL) {
            assertThat(failure).hasNoSuppressedExceptions();
        } else {
            assertThat(failure.getSuppressed()).singleElement().isInstanceOf(fault.thrownType());
        }
        awaitCompleted(pool, 3);
        assertThat(pool.getPoolSize()).isOne();
    }

    @ParameterizedTest(name = "{0}, {1}, core {2}")
    @MethodSource("faults")
    void aShutDownPoolStillRunsItsBacklogAndTerminates(Subject subject, FactoryFault fault, int core) {
        var pool = pool(subject, core, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        threads.failWith(fault);

        pool.shutdown();
        gate.open();

        awaitTermination(pool);
        assertThat(backlog.runs()).isOne();
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @OnHeddle
    void theThreadThatCarriedOnIsReplacedAtItsNextThrowOnceTheFactoryRecovers(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        threads.failWith(FactoryFault.THROWS);
        gate.open();
        Thread survivor = backlog.awaitRun();
        threads.takeUncaught();

        threads.recover();
        pool.execute(throwing(new IllegalStateException()));

        assertThat(threads.takeUncaught().thrown()).hasNoSuppressedExceptions();
        awaitDeath(survivor);
        assertThat(resultOf(pool.submit(Thread::currentThread))).isNotSameAs(survivor);
    }

    @OnHeddle
    void theOldThreadCarriesOnEvenIfItsUncaughtHandlerThrows(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        var reports = new AtomicInteger();
        gate.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> {
            reports.incrementAndGet();
            throw new IllegalStateException("planted: the handler fails");
        });
        threads.failWith(FactoryFault.THROWS);

        gate.open();

        assertThat(backlog.awaitRun()).isSameAs(gate.awaitArrival());
        assertThat(reports).hasValue(1);
    }

    /** The JVM reuses one {@code OutOfMemoryError} when memory is short, and a throwable cannot suppress itself. */
    @OnHeddle
    void theOldThreadCarriesOnIfTheFactoryThrowsTheTasksOwnException(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = queueAFailureAndABacklog(pool);
        pool.setThreadFactory(worker -> {
            throw failure;
        });

        gate.open();

        assertThat(backlog.awaitRun()).isSameAs(gate.awaitArrival());
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @OnHeddle
    void theOldThreadCarriesOnWhenItWasAHookThatThrew(Subject subject) {
        var pool = pool(subject, 1, 1)
                .beforeExecute((thread, task) -> {
                    if (task == NOTHING) {
                        throw failure;
                    }
                })
                .build();
        Gate gate = occupy(pool);
        pool.execute(NOTHING);
        pool.execute(backlog);
        threads.failWith(FactoryFault.START_THROWS);

        gate.open();

        assertThat(backlog.awaitRun()).isSameAs(gate.awaitArrival());
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    private Gate queueAFailureAndABacklog(ThreadPoolExecutor pool) {
        Gate gate = occupy(pool);
        pool.execute(throwing(failure));
        pool.execute(backlog);
        return gate;
    }
}
