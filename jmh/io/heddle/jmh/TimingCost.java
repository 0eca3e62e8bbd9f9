package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** What it costs to time waits and runs: the same pool from a builder, with timing off and with it on. */
public class TimingCost extends ExecutorBenchmark {
    /** The JDK's pool is only the table's baseline. The cost is the gap between the other two. */
    public enum Timing implements Peer {
        JDK,
        HEDDLE_UNTIMED,
        HEDDLE_TIMED
    }

    private static final int SHORT_TASKS = 5_000;

    /** Bounded, as by default, but with room to spare for the largest batch, so that no task is rejected. */
    private static final int QUEUE_CAPACITY = 2 * TinyTaskProducer.TASKS;

    private final Batch shortTasks = new Batch(SHORT_TASKS, CpuWork.lasting(Duration.ofNanos(2_000)));

    @Param
    public Timing pool;

    @Override
    ExecutorService newExecutor(int workers) {
        return switch (pool) {
            case JDK -> Executors.newFixedThreadPool(workers);
            case HEDDLE_UNTIMED, HEDDLE_TIMED ->
                HeddleExecutor.builder("benchmark")
                        .threads(workers)
                        .queueCapacity(QUEUE_CAPACITY)
                        .timing(pool == Timing.HEDDLE_TIMED)
                        .build();
        };
    }

    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Builder's pool, tiny tasks, 1 producer, 2 workers", workers = 2)
    public void tinyTasks(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @OperationsPerInvocation(SHORT_TASKS)
    @Workload(title = "Builder's pool, tasks of 2 us, 1 producer, 8 workers", workers = 8)
    public void twoMicroseconds() throws InterruptedException {
        shortTasks.runOn(executor);
    }
}
