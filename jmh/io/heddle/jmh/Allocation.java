package io.heddle.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The bytes that all threads together allocate for one task, when the task object itself is reused. */
public class Allocation extends PoolBenchmark {
    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Allocation per `execute`", workers = 2, metrics = Metric.ALLOCATION)
    public void execute(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }
}
