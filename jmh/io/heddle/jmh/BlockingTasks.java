package io.heddle.jmh;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time from an idle pool to one whose every worker is inside a task that blocks. Releasing them is not timed. */
@Warmup(iterations = 3, time = 1)
public class BlockingTasks extends PoolBenchmark {
    private static final int TASKS = 32;

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @Workload(title = "Getting 32 blocking tasks all running", headline = "Starting 32 blocking tasks", workers = TASKS)
    public void startAll(Gate gate) throws InterruptedException {
        for (int i = 0; i < TASKS; i++) {
            executor.execute(gate);
        }
        gate.arrived.await();
    }

    /** A task that blocks until the timed part is over. */
    @State(Scope.Thread)
    public static class Gate implements Runnable {
        private final Semaphore exits = new Semaphore(0);
        private final Semaphore departures = new Semaphore(0);
        private CountDownLatch arrived;

        @Setup(Level.Invocation)
        public void close() {
            arrived = new CountDownLatch(TASKS);
        }

        @Override
        public void run() {
            arrived.countDown();
            exits.acquireUninterruptibly();
            departures.release();
        }

        @TearDown(Level.Invocation)
        public void openAndLetWorkersPark() throws InterruptedException {
            exits.release(TASKS);
            departures.acquire(TASKS);
            Thread.sleep(1);
        }
    }
}
