package io.heddle.contract;

import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** {@code invokeAny}, which Heddle implements itself. */
class InvokeAnyTest extends PoolFixture {
    @OnEveryPool
    void returnsASuccessDespiteFailuresAroundIt(Subject subject) throws Exception {
        var pool = pool(subject, 2, 2).build();
        List<Callable<String>> tasks = List.of(failing(new IOException()), () -> "winner", failing(new IOException()));

        assertThat(pool.invokeAny(tasks)).isEqualTo("winner");
        assertThat(pool.invokeAny(tasks, Long.MAX_VALUE, DAYS)).isEqualTo("winner");
    }

    @OnEveryPool
    void nullIsAResultLikeAnyOther(Subject subject) throws Exception {
        var pool = pool(subject, 2, 2).build();

        assertThat(pool.<String>invokeAny(List.of(cleanup.gate().returning("stuck"), () -> null)))
                .isNull();
    }

    @OnEveryPool
    void theLosersAreInterrupted(Subject subject) throws Exception {
        var pool = pool(subject, 2, 2).build();
        Gate loser = cleanup.gate();

        String result = pool.invokeAny(List.of(loser.returning("loser"), () -> {
            loser.awaitArrival();
            return "winner";
        }));

        assertThat(result).isEqualTo("winner");
        loser.awaitInterrupt();
    }

    @OnEveryPool
    void whenEveryTaskFailsOneOfTheFailuresIsTheCause(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        var first = new IOException();
        var second = new IllegalStateException();
        List<Callable<String>> tasks = List.of(failing(first), failing(second));

        assertThatThrownBy(() -> pool.invokeAny(tasks))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isIn(first, second);
        assertThatThrownBy(() -> pool.invokeAny(tasks, 1, HOURS))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isIn(first, second);
    }

    @OnEveryPool
    void aTimeoutCancelsEveryTask(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        var task = new Probe();
        List<Callable<Object>> tasks = List.of(Executors.callable(task), Executors.callable(task));

        for (long nanos : new long[] {Long.MIN_VALUE / 2, -1, 0, 5_000_000}) {
            long start = System.nanoTime();
            assertThatThrownBy(() -> pool.invokeAny(tasks, nanos, NANOSECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(nanos);
        }

        gate.open();
        shutDownAndAwait(pool);
        assertThat(task.runs()).isZero();
    }

    @Test
    void onHeddleTheMostNegativeTimeoutDoesNotWrapAround() {
        var pool = pool(Subject.HEDDLE, 1, 1).build();

        assertThatThrownBy(() -> pool.invokeAny(List.of(cleanup.gate().returning(1)), Long.MIN_VALUE, NANOSECONDS))
                .isInstanceOf(TimeoutException.class);
    }

    @OnEveryPool
    void interruptionCancelsTheTasks(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate running = cleanup.gate();
        var caller = cleanup.inBackground(() -> pool.invokeAny(List.of(running.returning(1))));
        running.awaitArrival();

        caller.thread().interrupt();

        assertThat(caller.thrown()).isInstanceOf(InterruptedException.class);
        running.awaitInterrupt();
    }

    @OnEveryPool
    void rejectionReachesTheCallerAndCancelsTheTasksAlreadyAccepted(Subject subject) {
        var pool = pool(subject, 1, 1).capacity(1).build();
        Gate gate = occupy(pool);
        var task = new Probe();

        assertThatThrownBy(() -> pool.invokeAny(List.of(Executors.callable(task), Executors.callable(task))))
                .isInstanceOf(RejectedExecutionException.class);

        gate.open();
        shutDownAndAwait(pool);
        assertThat(task.runs()).isZero();
    }

    @OnEveryPool
    void noMoreTasksAreSubmittedOnceOneHasSucceeded(Subject subject) throws Exception {
        var pool =
                pool(subject, 1, 1).capacity(1).handler(new CallerRunsPolicy()).build();
        saturate(pool);
        var unneeded = new Probe();

        assertThat(pool.<String>invokeAny(List.of(() -> "first", Executors.callable(unneeded, "second"))))
                .isEqualTo("first");

        assertThat(unneeded.runs()).isZero();
    }

    @OnEveryPool
    void anEmptyOrNullInputIsRefused(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        List<Callable<String>> holdingNull = Collections.singletonList(null);

        assertThatThrownBy(() -> pool.invokeAny(List.of())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> pool.invokeAny(List.of(), 1, HOURS)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> pool.invokeAny(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> pool.invokeAny(null, 1, HOURS)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> pool.invokeAny(holdingNull)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> pool.invokeAny(holdingNull, 1, HOURS)).isInstanceOf(NullPointerException.class);
    }
}
