package io.heddle.jmh;

import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Tasks long enough that a pool must keep every processor busy to do well. */
public class ShortTasks extends PoolBenchmark {
    private static final int TASKS = 5_000;

    private final Batch batch = new Batch(TASKS, CpuWork.lasting(Duration.ofNanos(2_000)));

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @Workload(title = "Tasks of 2 us, 1 producer, 8 workers", headline = "Tasks of 2 us", workers = 8)
    public void twoMicroseconds() throws InterruptedException {
        batch.runOn(executor);
    }
}
