package io.heddle.internal.queue;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleQueue;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** After a burst, a trickle of tasks goes to one thread, so that the spare ones reach their keep-alive. */
class TrickleAfterABurstTest extends PoolFixture {
    private static final int THREADS = 4;

    @ShowsJdkFault
    void theJdkSpreadsATrickleOverEveryThread() {
        assertThat(threadsThatServeATrickle(
                        afterABurst(pool(Subject.JDK, 1, THREADS).capacity(1))))
                .hasSize(THREADS);
    }

    @Test
    void oneThreadServesTheTrickle() {
        var pool = afterABurst(pool(Subject.HEDDLE_WITH_ITS_QUEUE, 1, THREADS).capacity(1));

        assertThat(threadsThatServeATrickle(pool)).hasSize(1);
    }

    @OnBothClasses
    void overHeddlesQueueTheSpareThreadsRetireWhileTheTrickleGoesOn(Subject subject) {
        var pool = afterABurst(pool(subject, 1, THREADS).queue(new HeddleQueue<>(1)));
        pool.setKeepAliveTime(100, MILLISECONDS);

        eventually(() -> {
            serveOneTask(pool);
            assertThat(pool.getPoolSize()).isOne();
        });
    }

    private ThreadPoolExecutor afterABurst(PoolRecipe recipe) {
        var pool = recipe.build();
        saturate(pool).open();
        awaitCompleted(pool, THREADS + 1);
        threads.awaitAllParked();
        return pool;
    }

    private Set<Thread> threadsThatServeATrickle(ThreadPoolExecutor pool) {
        // The first few tasks let the workers that the burst left half awake settle.
        return Stream.generate(() -> serveOneTask(pool))
                .limit(10 * THREADS)
                .skip(5 * THREADS)
                .collect(Collectors.toSet());
    }

    private Thread serveOneTask(ThreadPoolExecutor pool) {
        Thread worker = resultOf(pool.submit(Thread::currentThread));
        threads.awaitAllParked();
        return worker;
    }
}
