package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.junit.jupiter.api.Test;

/** The queue has a bound, and a rejection explains itself. */
class BoundedQueueTest extends BothQueuesFixture {
    private final Probe refused = new Probe() {
        @Override
        public String toString() {
            return "invoice 7";
        }
    };

    @ShowsJdkFault
    void theJdksFixedPoolQueuesWithoutBound() {
        var pool = (ThreadPoolExecutor) cleanup.manage(Executors.newFixedThreadPool(1));

        assertThat(pool.getQueue().remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void byDefaultTenThousandTasksWaitAndEachOfThemRuns() {
        var pool = cleanup.manage(HeddleExecutor.builder("orders").build());
        Gate gate = occupy(pool, pool.getMaximumPoolSize());
        var task = new Probe();

        assertThat(acceptedUntilFull(pool, task)).isEqualTo(10_000);

        gate.open();
        shutDownAndAwait(pool);
        assertThat(task.runs()).isEqualTo(10_000);
    }

    @Test
    void theLargestCapacityAndTheLargestMaximumDoNotOverflow() {
        var pool = pool(options -> options.threads(0, Integer.MAX_VALUE).queueCapacity(Integer.MAX_VALUE));
        occupy(pool, 2);
        pool.resize(0, Integer.MAX_VALUE, 1);

        occupy(pool, 3);

        assertThat(pool.getPoolSize()).isEqualTo(5);
    }

    @OnBothKinds
    void theSchedulersQueueHasNoBoundAndThePoolsNeedNotHaveOne(Kind kind) {
        var pool = kind == Kind.POOL
                ? pool(options -> options.threads(1).queueCapacity(Integer.MAX_VALUE))
                : pool(kind, 1);
        occupy(pool);

        for (int i = 0; i < 10_001; i++) {
            pool.execute(NOTHING);
        }

        assertThat(pool.getQueue().size()).isEqualTo(10_001);
    }

    @Test
    void aRejectionGivesTheNameTheTaskTheReasonAndTheNumbers() {
        var pool = pool(options -> options.threads(1, 2).queueCapacity(3));
        Gate gate = occupy(pool, 2);
        acceptedUntilFull(pool, NOTHING);
        eventually("both tasks count as running", () -> pool.getActiveCount() == 2);

        assertThatThrownBy(() -> pool.execute(refused))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessage("Pool \"orders\" rejected invoice 7: it is full"
                        + " (threads: 2 busy, 2 started, maximum 2; queue: 3 waiting, capacity 3)");

        gate.open();
        shutDownAndAwait(pool);
        assertThat(refused.runs()).isZero();
    }

    @Test
    void aRejectionGivesTheNumbersOfAQueueOfYourOwn() {
        needsOneQueue();
        var pool = pool(options -> options.threads(1).queue(new ArrayBlockingQueue<>(2)));
        saturate(pool);

        assertThatThrownBy(() -> pool.execute(refused))
                .hasMessageContainingAll("\"orders\"", "it is full", "2 waiting, capacity 2");
    }

    @OnBothKinds
    void aRejectionAfterShutdownSaysSo(Kind kind) {
        var pool = pool(kind, 1);
        pool.shutdown();

        assertThatThrownBy(() -> pool.execute(refused))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("\"orders\"", "it is shut down")
                .hasMessageNotContaining(String.valueOf(Integer.MAX_VALUE));
    }

    @Test
    void aHandlerOfYourOwnGetsTheTaskAndThePool() {
        List<Object> seen = new ArrayList<>();
        var pool = pool(options ->
                options.threads(1).queueCapacity(0).whenFull((task, full) -> seen.addAll(List.of(task, full))));
        occupy(pool);

        pool.execute(refused);

        assertThat(seen).containsExactly(refused, pool);
    }

    @Test
    void theJdksPoliciesRunOrDropATaskAndLeaveNoFutureHanging() {
        var pool = pool(options -> options.threads(1).queueCapacity(1).whenFull(new CallerRunsPolicy()));
        Gate gate = occupy(pool);
        Future<?> oldest = pool.submit(NOTHING);

        assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(Thread.currentThread());

        pool.setRejectedExecutionHandler(new DiscardPolicy());
        assertThat(pool.submit(NOTHING)).isCancelled();

        pool.setRejectedExecutionHandler(new DiscardOldestPolicy());
        Future<String> newest = pool.submit(() -> "ran");
        assertThat(oldest).isCancelled();
        gate.open();
        assertThat(resultOf(newest)).isEqualTo("ran");
    }
}
