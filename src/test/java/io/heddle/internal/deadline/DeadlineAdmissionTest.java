package io.heddle.internal.deadline;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.Rejections;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which tasks a pool with a deadline or a limit on waiting refuses. A slow machine only makes it refuse more. */
class DeadlineAdmissionTest extends BothQueuesFixture {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    private static Throwable refusalOfABurst(HeddleExecutor pool) {
        return catchThrowable(() -> IntStream.range(0, 1_000).forEach(task -> pool.execute(NOTHING)));
    }

    private static void learn(HeddleExecutor pool, int tasks, Duration length) {
        for (int task = 0; task < tasks; task++) {
            resultOf(pool.submit(() -> {
                Thread.sleep(length.toMillis());
                return null;
            }));
        }
        awaitCompleted(pool, tasks);
    }

    @Test
    void aBurstIsCutToWhatCanFinishInTime() {
        var pool = pool(options -> options.threads(1).deadline(Duration.ofSeconds(5)));
        learn(pool, 5, Duration.ofMillis(20));
        occupy(pool);

        assertThat(refusalOfABurst(pool)).hasMessageContaining("would not finish within the deadline of 5 s");
        assertThat(pool.getQueue()).hasSizeBetween(1, 250);
    }

    @Test
    void soIsItToTheMaxQueueWait() {
        var pool = pool(options -> options.threads(1).maxQueueWait(Duration.ofSeconds(5)));
        learn(pool, 5, Duration.ofMillis(20));
        Gate gate = occupy(pool);

        assertThat(refusalOfABurst(pool)).hasMessageContaining("would wait longer than the maxQueueWait of 5 s");
        int accepted = pool.getQueue().size();
        assertThat(accepted).isBetween(1, 252);
        gate.open();
        awaitCompleted(pool, 6 + accepted);
    }

    @Test
    void untilTasksHaveBeenTimedOnlyTheCapacityCounts() {
        var pool = pool(options -> options.threads(1).queueCapacity(500).deadline(AN_HOUR));
        occupy(pool);

        assertThat(acceptedUntilFull(pool, NOTHING)).isEqualTo(500);
    }

    @Test
    void blockForWaitsNoLongerThanTheDeadline() {
        var pool = pool(options -> options.threads(1)
                .queueCapacity(0)
                .deadline(Duration.ofMillis(100))
                .whenFull(Rejections.blockFor(AN_HOUR))
                .onFailure(failure -> {}));
        Gate stuck = cleanup.stubbornGate();
        pool.execute(stuck);
        stuck.awaitArrival();

        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("after a wait of");
    }

    @Test
    void aClashingHandlerCannotBeSetLater() {
        var pool = pool(options -> options.deadline(AN_HOUR));

        assertThatThrownBy(() -> pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("deadline cannot be combined with CallerRunsPolicy");
    }

    @Test
    void wastedWorkShortensTheAllowedWaitAndTasksThatDidNotWaitRestoreIt() {
        var budget = new WaitBudget(MINUTE);
        double atFirst = budget.allowedWaitNanos(0);

        budget.missed((double) MINUTE, MINUTE / 2);
        double afterWaste = budget.allowedWaitNanos(0);
        budget.finishedInTime((double) MINUTE, MINUTE / 2);
        double underOverload = budget.allowedWaitNanos(0);
        IntStream.range(0, 3).forEach(task -> budget.finishedInTime((double) MINUTE, 0));

        assertThat(afterWaste).isLessThan(0.9 * atFirst);
        assertThat(underOverload).isStrictlyBetween(afterWaste, 1.1 * afterWaste);
        assertThat(budget.allowedWaitNanos(0)).isStrictlyBetween(atFirst, (double) MINUTE);
    }

    @Test
    void aTaskThatIsTooLongByItselfDoesNotCountAgainstTheQueue() {
        var budget = new WaitBudget(MINUTE);
        double atFirst = budget.allowedWaitNanos(0);

        budget.missed((double) MINUTE, 0);

        assertThat(budget.allowedWaitNanos(0)).isEqualTo(atFirst);
        assertThat(budget.allowedWaitNanos(2.0 * MINUTE)).isZero();
    }

    @Test
    void theForecastFollowsAResizeAtOnce() {
        var pool = pool(options -> options.threads(64).maxQueueWait(Duration.ofSeconds(5)));
        learn(pool, 5, Duration.ofMillis(20));
        pool.resize(1, 1);
        occupy(pool);

        assertThat(refusalOfABurst(pool)).hasMessageContaining("maxQueueWait");
        assertThat(pool.getQueue()).hasSizeBetween(1, 252);
    }

    @Test
    void standingIdleAfterRefusalsLengthensTheAllowedWaitButNotOnEveryCall() {
        var budget = new WaitBudget(MINUTE);
        double atFirst = budget.allowedWaitNanos(0);
        long later = System.nanoTime() + MINUTE;

        budget.workerWasIdleAfterRefusals(later);
        double raised = budget.allowedWaitNanos(0);
        budget.workerWasIdleAfterRefusals(later + 1);

        assertThat(raised).isGreaterThan(atFirst).isEqualTo(budget.allowedWaitNanos(0));
    }
}
