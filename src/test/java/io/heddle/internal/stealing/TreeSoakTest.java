package io.heddle.internal.stealing;

import static io.heddle.testing.Waits.PATIENCE;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.builder.BuilderFixture;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random trees of tasks in a pool that is often full, while another thread removes tasks and changes the sizes. */
class TreeSoakTest extends BuilderFixture {
    private static final int TASKS = 60_000;

    private final AtomicIntegerArray fates = new AtomicIntegerArray(TASKS);
    private final AtomicInteger made = new AtomicInteger();
    private final CountDownLatch settled = new CountDownLatch(TASKS);
    private HeddleExecutor pool;

    private final class Node implements Runnable {
        private final int number;
        private final SplittableRandom random;

        Node(int number, SplittableRandom random) {
            this.number = number;
            this.random = random;
        }

        @Override
        public void run() {
            for (int children = random.nextInt(50) == 0 ? 40 : random.nextInt(2) * random.nextInt(2);
                    children > 0;
                    children--) {
                submitNode(random);
            }
            settle();
        }

        void settle() {
            fates.incrementAndGet(number);
            settled.countDown();
        }
    }

    private void submitNode(SplittableRandom random) {
        int number = made.getAndIncrement();
        if (number < TASKS) {
            var node = new Node(number, random.split());
            try {
                pool.execute(node);
            } catch (RejectedExecutionException full) {
                node.settle();
            }
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4})
    void everyTaskMeetsExactlyOneFate(long seed) throws InterruptedException {
        var random = new SplittableRandom(seed);
        pool = pool(options -> options.threads(0, 4)
                .keepAlive(Duration.ofNanos(50_000))
                .queueCapacity(300)
                .workStealing());

        while (made.get() < TASKS) {
            submitNode(random);
            if (random.nextInt(200) == 0) {
                pool.resize(0, random.nextInt(1, 5), random.nextInt(1, 2_000));
            } else if (random.nextInt(20) == 0 && pool.getQueue().peek() instanceof Node node && pool.remove(node)) {
                node.settle();
            }
        }

        await(settled);
        assertThat(pool.awaitIdle(PATIENCE)).isTrue();
        assertThat(IntStream.range(0, TASKS).map(fates::get).distinct()).containsExactly(1);
        pool.resize(1, 1, 50);
        awaitPoolSizeAtMostOne();
        occupy(pool);
        assertThat(acceptedUntilFull(pool, () -> {}))
                .as("the room that is left afterwards")
                .isEqualTo(50);
    }

    private void awaitPoolSizeAtMostOne() {
        eventually(() -> assertThat(pool.getPoolSize()).isLessThanOrEqualTo(1));
    }
}
