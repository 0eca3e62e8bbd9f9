package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Distribution;
import io.heddle.HeddleExecutor;
import io.heddle.internal.sync.Processors;
import io.heddle.testing.Reachability;
import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** What a pool keeps for its statistics does not depend on how many threads it has had. */
class MemoryTest extends ObservationFixture {
    private static final int MANY = Processors.MOST_PRIVATE_PARTS + 20;

    private final Queue<WeakReference<Thread>> made = new ConcurrentLinkedQueue<>();
    private final HeddleExecutor pool = cleanup.manage(HeddleExecutor.builder("churning")
            .threads(0, MANY)
            .keepAlive(ofNanos(1))
            .threadFactory(worker -> {
                var thread = new Thread(worker);
                made.add(new WeakReference<>(thread));
                return thread;
            })
            .build());

    private void comeAndGo(int count, Runnable meanwhile) {
        var arrived = new CountDownLatch(count);
        var released = new CountDownLatch(1);
        execute(pool, count, () -> {
            arrived.countDown();
            await(released);
        });
        await(arrived);
        meanwhile.run();
        released.countDown();
        eventually(() -> assertThat(pool.stats().threads()).isZero());
    }

    @Test
    void thePoolIsNoLargerAfterManyThreadsHaveComeAndGoneAndForgetsNoneOfTheirTasks() {
        // The pool keeps a counter for each of the first threads that it has at once.
        comeAndGo(Processors.MOST_PRIVATE_PARTS, NOTHING);
        int objects = Reachability.objectsReachableFrom(pool).size();

        for (int round = 0; round < 4; round++) {
            comeAndGo(MANY, NOTHING);
        }

        assertThat(Reachability.objectsReachableFrom(pool).size()).isEqualTo(objects);
        long tasks = Processors.MOST_PRIVATE_PARTS + 4L * MANY;
        assertThat(pool.stats().completed()).isEqualTo(tasks);
        assertThat(pool.stats().runTime().map(Distribution::count)).contains(tasks);
    }

    @Test
    void aDiagnosisDoesNotKeepTheThreadsThatItSaw() {
        comeAndGo(20, () -> assertThat(pool.diagnose()).isEmpty());

        eventually(() -> {
            System.gc();
            assertThat(made.stream().filter(thread -> !thread.refersTo(null)).count())
                    .as("threads in memory")
                    .isZero();
        });
    }
}
