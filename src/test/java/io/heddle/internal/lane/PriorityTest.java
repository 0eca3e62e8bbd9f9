package io.heddle.internal.lane;

import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Lane;
import io.heddle.testing.Gate;
import io.heddle.testing.Reachability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PriorityTest extends LaneFixture {
    @Test
    void higherGoesFirstAndPlainTasksCountAsZeroEvenIfTheyCameBeforeAnyLane() {
        var pool = pool(options -> options.threads(1).strictPriorityFor(AN_HOUR));
        Gate gate = occupy(pool);
        pool.execute(noting("plain 1"));
        pool.submit(noting("plain 2"));
        Lane lane = pool.lane();
        lane.execute(noting("lane"));
        lane.priority(Integer.MIN_VALUE).execute(noting("lowest"));
        lane.priority(3).execute(noting("high 1"));
        lane.priority(-1).execute(noting("low"));
        pool.execute(noting("plain 3"));
        lane.priority(3).run(noting("high 2"));
        lane.priority(Integer.MAX_VALUE).tenant("acme").execute(noting("highest"));

        gate.open();

        awaitIdle(pool);
        assertThat(ran)
                .containsExactly(
                        "highest", "high 1", "high 2", "plain 1", "plain 2", "lane", "plain 3", "low", "lowest");
    }

    @Test
    void theLowestPriorityRunsUnderAnEndlessStreamOfHigherOnes() {
        var pool = pool(options -> options.threads(1).strictPriorityFor(Duration.ofMillis(50)));
        Lane high = pool.lane().priority(1);
        var stop = new AtomicBoolean();
        Runnable chain = new Runnable() {
            @Override
            public void run() {
                if (!stop.get()) {
                    high.execute(this);
                }
            }
        };
        high.execute(chain);
        long start = System.nanoTime();

        long ranAt = resultOf(pool.lane().priority(-1).call(System::nanoTime));

        stop.set(true);
        awaitIdle(pool);
        assertThat(Duration.ofNanos(ranAt - start)).isGreaterThanOrEqualTo(Duration.ofMillis(50));
    }

    @Test
    void aHundredThousandDistinctPrioritiesRunInOrderAndAreForgotten() {
        var pool = pool(options -> options.threads(1).queueCapacity(100_000).strictPriorityFor(AN_HOUR));
        Gate gate = occupy(pool);
        List<Integer> order = new ArrayList<>();
        new Random(1)
                .ints(100_000)
                .forEach(priority -> pool.lane().priority(priority).execute(() -> order.add(priority)));

        gate.open();

        awaitIdle(pool);
        assertThat(order).hasSize(100_000).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(Reachability.objectsReachableFrom(pool)).hasSizeLessThan(1_000);
    }

    @Test
    void sortingCanBeginWhileOtherThreadsSubmitAndWorkersTake() {
        for (int round = 0; round < 30; round++) {
            var pool = pool(options -> options.threads(2).queueCapacity(Integer.MAX_VALUE));
            var runs = new AtomicInteger();
            var roles = new AtomicInteger();
            atOnce(3, () -> {
                int role = roles.getAndIncrement();
                for (int number = 0; number < 1_000; number++) {
                    Executor way = role == 0 || number < 200
                            ? pool
                            : role == 1
                                    ? pool.lane().inOrder(number % 3)
                                    : pool.lane().priority(number % 2);
                    way.execute(runs::incrementAndGet);
                }
                return null;
            });
            shutDownAndAwait(pool);
            assertThat(runs).hasValue(3_000);
            assertThat(pool.getCompletedTaskCount()).isEqualTo(3_000);
        }
    }
}
