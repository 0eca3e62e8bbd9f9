package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Where threads come from, and what happens when none comes. */
class ThreadFactoryTest extends PoolFixture {
    static Stream<Arguments> throwingFaults() {
        return Stream.of(Subject.values())
                .flatMap(subject -> Stream.of(FactoryFault.values())
                        .filter(fault -> fault != FactoryFault.RETURNS_NULL)
                        .filter(fault -> fault != FactoryFault.START_THROWS || callsOverriddenStart(subject))
                        .map(fault -> arguments(subject, fault)));
    }

    /** Newer JDKs start their workers through a thread container, so a failing {@code start} cannot be planted there. */
    private static boolean callsOverriddenStart(Subject subject) {
        return subject.isHeddle() || Runtime.version().feature() == 17;
    }

    @OnEveryPool
    void aFactorySetAfterConstructionMakesTheFirstThread(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var replacement = cleanup.threadFactory();

        pool.setThreadFactory(replacement);
        Thread worker = resultOf(pool.submit(Thread::currentThread));

        assertThat(pool.getThreadFactory()).isSameAs(replacement);
        assertThat(replacement.made()).containsExactly(worker);
        assertThat(threads.made()).isEmpty();
    }

    @OnEveryPool
    void everyWorkerComesFromTheOverridableGetter(Subject subject) {
        var override = cleanup.threadFactory();
        var pool = pool(subject, 2, 2).overrideThreadFactory(override).build();

        pool.prestartCoreThread();
        pool.execute(throwing(new IllegalStateException()));
        awaitDeath(override.takeUncaught().thread());

        assertThat(override.made()).hasSize(3);
        assertThat(threads.made()).isEmpty();
    }

    @OnEveryPool
    void aFactoryMayWrapTheWorkerAndAskAboutThePool(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        List<String> events = new CopyOnWriteArrayList<>();
        pool.setThreadFactory(worker -> {
            events.add("completed " + pool.getCompletedTaskCount());
            return threads.newThread(() -> {
                events.add("enter");
                worker.run();
                events.add("leave");
            });
        });

        pool.execute(() -> events.add("task"));
        pool.shutdown();
        awaitDeath(threads.made().get(0));

        assertThat(events).containsExactly("completed 0", "enter", "task", "leave");
    }

    @OnEveryPool
    void aNullThreadIsNoErrorAndTheTaskQueues(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);

        pool.execute(NOTHING);

        assertThat(pool.prestartCoreThread()).isFalse();
        assertThat(pool.getQueue()).containsExactly(NOTHING);
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getLargestPoolSize()).isZero();
    }

    @OnEveryPool
    void aNullThreadAndAFullQueueMeanRejection(Subject subject) {
        var pool = pool(subject, 1, 2).capacity(1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(NOTHING);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @OnEveryPool
    void aShutDownPoolThatCannotGetAWorkerKeepsItsBacklogAndDoesNotTerminate(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(NOTHING);

        pool.shutdown();

        assertThat(pool.awaitTermination(5, MILLISECONDS)).isFalse();
        assertThat(pool.shutdownNow()).containsExactly(NOTHING);
        assertThat(pool.isTerminated()).isTrue();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("throwingFaults")
    void aFailureReachesTheSubmitterAndTheCountsRollBack(Subject subject, FactoryFault fault) {
        var pool = pool(subject, 1, 1).build();
        var refused = new Probe();
        threads.failWith(fault);

        assertThatThrownBy(() -> pool.execute(refused)).isInstanceOf(fault.thrownType());
        assertThatThrownBy(pool::prestartCoreThread).isInstanceOf(fault.thrownType());

        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getActiveCount()).isZero();
        assertThat(pool.getTaskCount()).isZero();
        threads.recover();
        pool.execute(NOTHING);
        shutDownAndAwait(pool);
        assertThat(pool.getCompletedTaskCount()).isOne();
        assertThat(refused.runs()).isZero();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("throwingFaults")
    void aFailureToGrowReachesTheSubmitterAndLeavesRoomToGrowLater(Subject subject, FactoryFault fault) {
        var pool = pool(subject, 1, 2).capacity(1).build();
        occupy(pool);
        pool.execute(NOTHING);
        threads.failWith(fault);

        assertThatThrownBy(() -> pool.execute(new Probe())).isInstanceOf(fault.thrownType());

        threads.recover();
        occupy(pool);
        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }
}
