package io.heddle.internal.future;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.RequestContext;
import io.heddle.testing.builder.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool with a decorator deals in what the caller holds: the task for {@code execute}, the future for {@code submit}. */
class DecoratedIdentityTest extends BothQueuesFixture {
    private final RequestContext context = new RequestContext();
    private final Probe task = new Probe();

    @Test
    void removeTakesOneOccurrenceOfTheTask() {
        var pool = pool(options -> options.threads(1).taskDecorator(context));
        Gate gate = occupy(pool);
        pool.execute(task);
        pool.execute(task);

        assertThat(pool.remove(task)).isTrue();
        assertThat(pool.remove(NOTHING)).isFalse();
        assertThat(pool.remove(null)).isFalse();

        gate.open();
        shutDownAndAwait(pool);
        assertThat(task.runs()).isOne();
    }

    @OnBothKinds
    void removeTakesTheFuture(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(context));
        occupy(pool);
        var future = (Runnable) pool.submit(task);

        assertThat(pool.remove(task)).isFalse();
        assertThat(pool.remove(future)).isTrue();
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void purgeFindsACancelledFutureThatWasExecuted() {
        var pool = pool(options -> options.threads(1).taskDecorator(context));
        occupy(pool);
        var own = new FutureTask<>(task, null);
        pool.execute(own);
        own.cancel(false);

        pool.purge();

        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void aHandlerGetsTheTaskOrTheFuture() {
        List<Runnable> refused = new ArrayList<>();
        var pool = pool(options -> options.threads(1)
                .queueCapacity(0)
                .taskDecorator(context)
                .whenFull((rejected, full) -> refused.add(rejected)));
        occupy(pool);

        pool.execute(task);
        var future = (Runnable) pool.submit(task);

        assertThat(refused).containsExactly(task, future);
    }

    @Test
    void aRejectionNamesTheTask() {
        var pool = pool(options -> options.threads(1).queueCapacity(0).taskDecorator(context));
        occupy(pool);

        assertThatThrownBy(() -> pool.execute(task)).hasMessageContaining(task.toString());
    }

    @Test
    void shutdownNowReturnsTheTasksAndCancelsTheFutures() {
        var pool = pool(options -> options.threads(1).taskDecorator(context));
        occupy(pool);
        var own = new FutureTask<>(task, null);
        pool.execute(task);
        pool.execute(own);
        Future<?> future = pool.submit(task);

        assertThat(pool.shutdownNow()).containsExactly(task, own, (Runnable) future);
        assertThat(List.of(own, future)).allMatch(Future::isCancelled);
    }

    @Test
    void aSchedulersShutdownNowReturnsTheFuturesThatItGaveOut() {
        var scheduler = scheduler(options -> options.taskDecorator(context));
        var once = (Runnable) scheduler.schedule(task, 1, HOURS);
        var series = (Runnable) scheduler.scheduleAtFixedRate(task, 2, 1, HOURS);

        assertThat(scheduler.shutdownNow()).containsExactlyInAnyOrder(once, series);
    }

    @ParameterizedTest(name = "decorated: {0}")
    @ValueSource(booleans = {true, false})
    void aPriorityQueueOrdersTasksByTheirOwnRank(boolean decorated) throws Exception {
        needsOneQueue();
        var pool = pool(options -> (decorated ? options.taskDecorator(context) : options)
                .threads(1)
                .queue(new PriorityBlockingQueue<>()));
        List<String> order = new CopyOnWriteArrayList<>();
        Gate gate = occupy(pool);
        var removed = new Ranked(0, order);

        for (int rank : new int[] {4, 1, 6, 3, 2, 5}) {
            // Without a decorator an executed task is queued as it is, and its own compareTo cannot take a future.
            Submission submission = decorated && rank % 2 == 0 ? Submission.EXECUTE : Submission.SUBMIT_RUNNABLE;
            RequestContext.during("request", () -> submission.submit(pool, new Ranked(rank, order)));
        }
        var held = (Runnable) (decorated ? Submission.EXECUTE : Submission.SUBMIT_RUNNABLE).submit(pool, removed);
        assertThat(pool.remove(held)).isTrue();
        gate.open();
        shutDownAndAwait(pool);

        String carried = decorated ? "[request]" : "[]";
        assertThat(order)
                .isEqualTo(IntStream.rangeClosed(1, 6)
                        .mapToObj(rank -> rank + carried)
                        .toList());
    }

    private record Ranked(int rank, List<String> order) implements Runnable, Comparable<Ranked> {
        @Override
        public void run() {
            order.add(rank + RequestContext.carried().toString());
        }

        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }
    }
}
