package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Twin;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** If {@code execute} throws, its task never runs, and no other task pays for it. */
class FailedSubmissionTest extends PoolFixture {
    static Stream<Arguments> faults() {
        return Stream.of(Subject.HEDDLE, Subject.HEDDLE_WITH_ITS_QUEUE)
                .flatMap(subject -> Stream.of(FactoryFault.values())
                        .filter(fault -> fault != FactoryFault.RETURNS_NULL)
                        .map(fault -> arguments(subject, fault)));
    }

    @ShowsJdkFault
    void theJdkRunsATaskForWhichExecuteThrew() {
        assertThat(runsOfARefusedTask(Subject.JDK, FactoryFault.THROWS)).isOne();
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("faults")
    void aTaskForWhichNoThreadCouldStartNeverRuns(Subject subject, FactoryFault fault) {
        assertThat(runsOfARefusedTask(subject, fault)).isZero();
    }

    private int runsOfARefusedTask(Subject subject, FactoryFault fault) {
        var pool = pool(subject, 0, 1).build();
        var refused = new Probe();
        threads.failWith(fault);
        assertThatThrownBy(() -> pool.execute(refused)).isInstanceOf(fault.thrownType());

        threads.recover();
        resultOf(pool.submit(NOTHING));
        shutDownAndAwait(pool);
        return refused.runs();
    }

    @OnHeddle
    void aCorePoolWhoseFactoryReturnsNullAndThenThrowsGivesTheTaskOneFate(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var task = new Probe();
        threads.failWith(FactoryFault.RETURNS_NULL);
        threads.duringNextCall(() -> threads.failWith(FactoryFault.THROWS));

        Throwable thrown = catchThrowable(() -> pool.execute(task));
        threads.recover();
        shutDownAndAwait(pool);

        assertThat(task.runs()).isEqualTo(thrown == null ? 1 : 0);
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("faults")
    void executeDoesNotThrowForATaskThatAnotherWorkerHasRun(Subject subject, FactoryFault fault) {
        var pool = pool(subject, 0, 2).build();
        var task = new Probe();
        Gate inFactory = cleanup.gate();
        threads.failWith(fault);
        threads.duringNextCall(inFactory);
        var submitter = cleanup.runInBackground(() -> pool.execute(task));
        List<Throwable> reported = new CopyOnWriteArrayList<>();
        inFactory.awaitArrival().setUncaughtExceptionHandler((thread, thrown) -> reported.add(thrown));
        threads.recover();
        pool.setCorePoolSize(2);
        task.awaitRun();

        inFactory.open();

        assertThat(submitter.thrown()).isNull();
        assertThat(reported).singleElement().isInstanceOf(fault.thrownType());
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("faults")
    void theTaskWithdrawnIsTheRefusedOneAndNotItsEqual(Subject subject, FactoryFault fault) {
        var pool = pool(subject, 0, 1).build();
        var accepted = new Twin();
        var refused = new Twin();
        threads.failWith(FactoryFault.RETURNS_NULL);
        pool.execute(accepted);
        threads.failWith(fault);

        assertThatThrownBy(() -> pool.execute(refused)).isInstanceOf(fault.thrownType());
        threads.recover();
        shutDownAndAwait(pool);

        assertThat(accepted.runs()).isOne();
        assertThat(refused.runs()).isZero();
    }

    @ShowsJdkFault
    void theJdkWithdrawsAnEqualTaskWhenShutdownOvertakesASubmission() {
        assertThat(runsOfAcceptedAndRejectedTwins(Subject.JDK)).containsExactly(0, 1);
    }

    @Test
    void whenShutdownOvertakesASubmissionThatVeryTaskIsWithdrawn() {
        assertThat(runsOfAcceptedAndRejectedTwins(Subject.HEDDLE)).containsExactly(1, 0);
    }

    private List<Integer> runsOfAcceptedAndRejectedTwins(Subject subject) {
        var afterOffer = new AtomicReference<>(NOTHING);
        var queue = new LinkedBlockingQueue<Runnable>() {
            @Override
            public boolean offer(Runnable task) {
                boolean accepted = super.offer(task);
                afterOffer.get().run();
                return accepted;
            }
        };
        var pool = pool(subject, 1, 1).queue(queue).build();
        Gate gate = occupy(pool);
        var accepted = new Twin();
        var rejected = new Twin();
        pool.execute(accepted);
        afterOffer.set(pool::shutdown);

        assertThatThrownBy(() -> pool.execute(rejected)).isInstanceOf(RejectedExecutionException.class);

        gate.open();
        awaitTermination(pool);
        return List.of(accepted.runs(), rejected.runs());
    }
}
