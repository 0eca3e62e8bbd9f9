package io.heddle.internal.engine;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Origin;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every pool can be resized in one step and in either direction, and loses nothing by it. */
class ResizeTest extends BothQueuesFixture {
    @ShowsJdkFault
    void theJdksSettersEachWorkInOneOrderOnly() {
        var pool = pool(Subject.JDK, 4, 4).build();

        assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(8));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(2));
    }

    @ParameterizedTest
    @EnumSource
    void bothSizesMovePastEachOtherInOneStep(Origin origin) {
        var pool = origin.create(4, threads, cleanup);

        ((HeddlePool) pool).resize(8, 16);
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(8, 16);

        ((HeddlePool) pool).resize(0, 2);
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(0, 2);
    }

    @ParameterizedTest
    @EnumSource
    void growingStartsThreadsForTheBacklog(Origin origin) {
        var pool = origin.create(1, threads, cleanup);
        Gate gate = occupy(pool);
        IntStream.range(0, 4).forEach(number -> pool.execute(gate));

        ((HeddlePool) pool).resize(4, 4);

        gate.awaitArrivals(4);
        assertThat(pool.getQueue()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void shrinkingInterruptsNoTaskAndDropsNone(Origin origin) {
        var pool = origin.create(3, threads, cleanup);
        Gate gate = occupy(pool, 3);
        var queued = new Probe();
        IntStream.range(0, 5).forEach(number -> pool.execute(queued));

        ((HeddlePool) pool).resize(1, 1);
        gate.open();

        awaitCompleted(pool, 8);
        awaitPoolSize(pool, 1);
        assertThat(queued.runs()).isEqualTo(5);
        assertThat(gate.wasInterrupted()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void shrinkingEndsIdleThreadsBeyondTheMaximumAtOnce(Origin origin) {
        var pool = origin.create(3, threads, cleanup);
        occupy(pool, 3).open();
        awaitCompleted(pool, 3);

        ((HeddlePool) pool).resize(1, 1);

        eventually(() -> assertThat(threads.alive()).hasSize(1));
    }

    @ParameterizedTest
    @EnumSource(names = {"SCHEDULER_BUILDER", "SCHEDULER_CONSTRUCTOR"})
    void aSchedulerLetsThreadsBeyondItsNewCoreSizeGoAfterTheKeepAlive(Origin origin) {
        var scheduler = origin.create(3, threads, cleanup);
        occupy(scheduler, 3).open();

        scheduler.setKeepAliveTime(10, MILLISECONDS);
        ((HeddlePool) scheduler).resize(1, 3);

        awaitPoolSize(scheduler, 1);
    }

    @ParameterizedTest
    @EnumSource
    void noTaskIsLostWhileTheSizeKeepsChanging(Origin origin) {
        var pool = origin.create(2, threads, cleanup);
        var task = new Probe();
        Caller<Object> submitter =
                cleanup.runInBackground(() -> IntStream.range(0, 500).forEach(number -> resultOf(pool.submit(task))));

        for (int step = 0; !submitter.outcome().isDone(); step++) {
            ((HeddlePool) pool).resize(step % 3, 1 + step % 3);
        }

        submitter.result();
        assertThat(task.runs()).isEqualTo(500);
    }

    @Test
    void aLargerMaximumAloneServesTheBacklogOfAPoolThatGrowsFirst() {
        var pool = pool(options -> options.threads(1));
        Gate gate = occupy(pool);
        pool.execute(gate);
        pool.execute(gate);

        pool.resize(1, 8);

        gate.awaitArrivals(3);
        assertThat(threads.made()).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"BUILDER", "CONSTRUCTOR"})
    void aSmallerCapacityKeepsTheBacklogAndRefusesMoreUntilItFits(Origin origin) {
        var pool = (HeddleExecutor) origin.create(1, threads, cleanup);
        Gate gate = occupy(pool);
        var task = new Probe();
        pool.resize(1, 1, 5);
        assertThat(acceptedUntilFull(pool, task)).isEqualTo(5);

        pool.resize(1, 1, 2);
        pool.remove(task);
        assertThat(acceptedUntilFull(pool, task)).isZero();

        gate.open();
        awaitCompleted(pool, 5);
        assertThat(task.runs()).isEqualTo(4);
        occupy(pool);
        assertThat(acceptedUntilFull(pool, task)).isEqualTo(2);
    }

    @Test
    void ofTwoCallsAtOnceOneSetsAllThreeNumbers() {
        var pool = pool(options -> {});
        var sizes = new AtomicInteger();

        for (int round = 0; round < 50; round++) {
            atOnce(2, Executors.callable(() -> {
                int size = sizes.incrementAndGet();
                pool.resize(size, size, size);
            }));

            assertThat(List.of(pool.getMaximumPoolSize(), pool.getQueue().remainingCapacity()))
                    .containsOnly(pool.getCorePoolSize());
        }
    }

    @ParameterizedTest
    @CsvSource({"-1, 4, 5, core", "0, 0, 5, max", "5, 4, 5, must not exceed max", "1, 4, -1, capacity"})
    void aBadNumberIsNamedAndNothingChanges(int core, int max, int capacity, String named) {
        var pool = pool(options -> options.threads(2, 3).queueCapacity(7));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.resize(core, max, capacity))
                .withMessageContainingAll("resize", named);

        assertThat(List.of(
                        pool.getCorePoolSize(),
                        pool.getMaximumPoolSize(),
                        pool.getQueue().remainingCapacity()))
                .containsExactly(2, 3, 7);
    }

    @ParameterizedTest
    @EnumSource
    void theShortFormChecksItsNumbersToo(Origin origin) {
        var pool = (HeddlePool) origin.create(1, threads, cleanup);

        for (int[] sizes : new int[][] {{-1, 1}, {0, 0}, {3, 2}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> pool.resize(sizes[0], sizes[1]))
                    .withMessageContaining("resize");
        }
    }

    @Test
    void onlyABuildersOwnQueueCanDoWithoutCapacity() {
        var pool = (HeddleExecutor) Origin.CONSTRUCTOR.create(1, threads, cleanup);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.resize(2, 2, 0))
                .withMessageContaining("capacity");
    }

    @ParameterizedTest
    @EnumSource(names = {"BUILDER_WITH_A_JDK_QUEUE", "CONSTRUCTOR_WITH_A_JDK_QUEUE"})
    void theCapacityOfAnotherQueueCannotChangeAndTheMessagePointsToTheShortForm(Origin origin) {
        var pool = (HeddleExecutor) origin.create(1, threads, cleanup);

        assertThatThrownBy(() -> pool.resize(2, 2, 5))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("LinkedBlockingQueue", "resize(core, max)");
        assertThat(pool.getMaximumPoolSize()).isOne();
    }
}
