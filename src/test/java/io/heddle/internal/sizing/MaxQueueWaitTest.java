package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.Rejections;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import org.junit.jupiter.api.Test;

/** While the oldest queued task is overdue, new tasks are refused. */
class MaxQueueWaitTest extends BothQueuesFixture {
    private static final Duration BOUND = Duration.ofMillis(5);

    private final Probe late = new Probe();

    private static void letTheBoundPass() {
        long start = System.nanoTime();
        eventually("the bound passes", () -> System.nanoTime() - start > 2 * BOUND.toNanos());
    }

    private static Future<String> queueAnOverdueTask(ExecutorService pool) {
        Future<String> overdue = pool.submit(() -> "ran");
        letTheBoundPass();
        return overdue;
    }

    @Test
    void withoutABoundAStaleBacklogKeepsGrowing() {
        var pool = pool(options -> options.threads(1));
        occupy(pool);
        queueAnOverdueTask(pool);

        pool.execute(late);

        assertThat(pool.getQueue()).hasSize(2);
    }

    @Test
    void newTasksAreRefusedWithTheReasonAndTheOverdueTaskStillRuns() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND));
        Gate gate = occupy(pool);
        Future<String> overdue = queueAnOverdueTask(pool);

        assertThatThrownBy(() -> pool.execute(late))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("\"orders\"", "maxQueueWait of 5 ms", "1 waiting");

        gate.open();
        assertThat(resultOf(overdue)).isEqualTo("ran");
        assertThat(resultOf(pool.submit(late::runs))).isZero();
    }

    @Test
    void withinTheBoundOnlyTheCapacityCounts() {
        var pool = pool(options -> options.threads(1).queueCapacity(3000).maxQueueWait(AN_HOUR));
        occupy(pool);

        assertThat(acceptedUntilFull(pool, NOTHING)).isEqualTo(3000);
        assertThatThrownBy(() -> pool.execute(late)).hasMessageContaining("it is full");
    }

    @Test
    void theTimeThatATaskRunsIsNoWait() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND));
        occupy(pool);
        letTheBoundPass();

        pool.execute(late);

        assertThat(pool.getQueue()).containsExactly(late);
    }

    @Test
    void anEmptyQueueIsNeverOverdueAndALongUsedOneStillCanBe() {
        var pool = pool(options -> options.threads(1).maxQueueWait(Duration.ofNanos(1)));
        for (int i = 0; i < 3000; i++) {
            resultOf(pool.submit(NOTHING));
        }
        occupy(pool);
        queueAnOverdueTask(pool);

        assertThatThrownBy(() -> pool.execute(late)).hasMessageContaining("maxQueueWait");
    }

    @Test
    void anOverdueTaskThatIsRemovedOrCancelledHoldsNobodyUp() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND));
        occupy(pool);

        pool.remove((Runnable) queueAnOverdueTask(pool));
        queueAnOverdueTask(pool).cancel(false);
        pool.execute(late);

        assertThat(pool.getQueue()).containsExactly(late);
    }

    @Test
    void refusedTasksGoToTheHandler() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND).whenFull(new CallerRunsPolicy()));
        occupy(pool);
        queueAnOverdueTask(pool);

        pool.execute(late);

        assertThat(late.awaitRun()).isSameAs(Thread.currentThread());
    }

    @Test
    void blockForWaitsUntilNothingIsOverdue() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND).whenFull(Rejections.blockFor(AN_HOUR)));
        Gate gate = occupy(pool);
        queueAnOverdueTask(pool);
        Caller<Object> submitter = cleanup.runInBackground(() -> pool.execute(late));
        awaitParked(submitter.thread());
        assertThat(pool.getQueue()).hasSize(1);

        gate.open();

        assertThat(late.awaitRun()).isIn(threads.made());
    }

    @Test
    void blockForGivesUpIfTheBacklogStaysOverdue() {
        var pool = pool(options -> options.threads(1).maxQueueWait(BOUND).whenFull(Rejections.blockFor(BOUND)));
        occupy(pool);
        queueAnOverdueTask(pool);

        assertThatThrownBy(() -> pool.execute(late)).hasMessageContainingAll("maxQueueWait", "after a wait of");
    }

    @Test
    void discardOldestCopesWithALongOverdueBacklog() {
        var pool = pool(options ->
                options.threads(1).queueCapacity(100_000).maxQueueWait(BOUND).whenFull(new DiscardOldestPolicy()));
        Gate gate = occupy(pool);
        // Past admission, which would refuse the rest if this thread were held up.
        pool.getQueue().addAll(Collections.nCopies(50_000, NOTHING));
        letTheBoundPass();

        Throwable thrown = catchThrowable(() -> pool.execute(late));

        assertThat(Optional.ofNullable(thrown).map(Throwable::toString)).isEmpty();
        gate.open();
        assertThat(late.awaitRun()).isIn(threads.made());
    }
}
