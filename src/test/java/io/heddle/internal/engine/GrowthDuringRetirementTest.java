package io.heddle.internal.engine;

import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.Internals;
import io.heddle.internal.pool.PoolParts;
import io.heddle.testing.Gate;
import io.heddle.testing.builder.BuilderFixture;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.RepeatedTest;

class GrowthDuringRetirementTest extends BuilderFixture {
    /** The test plays a worker that has decided to retire: it holds the pool's lock, and a place that it is about to release. */
    @RepeatedTest(5)
    void aWorkStealingPoolDoesNotCountAWorkerThatIsLeaving() throws Exception {
        HeddleExecutor pool = pool(options -> options.threads(2, 3).workStealing());
        pool.prestartAllCoreThreads();
        PoolParts parts = Internals.partsOf(pool);
        eventually(() -> assertThat(parts.workerList.members())
                .allMatch(worker -> worker.thread() != null && worker.thread().getState() == Thread.State.WAITING));
        Field field = PoolParts.class.getDeclaredField("lifecycle");
        field.setAccessible(true);
        ReentrantLock lock = ((Lifecycle) field.get(parts)).lock;
        Gate gate = cleanup.gate();

        var started = new AtomicInteger();
        Runnable task = () -> {
            started.incrementAndGet();
            gate.run();
        };

        lock.lock();
        try {
            assertThat(parts.state.tryReserveWorker(3, false)).isTrue();
            cleanup.runInBackground(() -> Collections.nCopies(3, task).forEach(pool::execute));
            eventually(
                    "a thread waits for the lock, or none is going to",
                    () -> lock.hasQueuedThreads() || started.get() == 2);
            parts.state.releaseWorker();
        } finally {
            lock.unlock();
        }

        gate.awaitArrivals(3);
    }
}
