package io.heddle.jmh;

import io.heddle.HeddleExecutors;
import io.heddle.HeddlePools;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** What a pool that has a backlog loses to being diagnosed without a pause, which is far more often than any monitor asks. */
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
public class WatchingCost extends ExecutorBenchmark {
    /** All are fixed pools. */
    public enum Watcher implements Peer {
        JDK,
        HEDDLE_UNWATCHED,
        HEDDLE_WATCHED
    }

    private static final int TASKS = 20_000;

    private final Batch batch = new Batch(TASKS, CpuWork.lasting(Duration.ofNanos(20_000)));
    private final Thread watcher = new Thread(WatchingCost::watch);

    @Param
    public Watcher pool;

    private static void watch() {
        while (!Thread.currentThread().isInterrupted()) {
            String unused = HeddlePools.report();
            // A report returns at once between two batches.
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Override
    ExecutorService newExecutor(int workers) {
        if (pool == Watcher.HEDDLE_WATCHED) {
            watcher.start();
        }
        return pool == Watcher.JDK
                ? Executors.newFixedThreadPool(workers)
                : HeddleExecutors.newFixedThreadPool(workers);
    }

    @Override
    void beforeShutdown() throws InterruptedException {
        watcher.interrupt();
        watcher.join();
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    @Workload(title = "Tasks of 20 us, 1 producer, 8 workers, while it is diagnosed", workers = 8)
    public void whileDiagnosed() throws InterruptedException {
        batch.runOn(executor);
    }
}
