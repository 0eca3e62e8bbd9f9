package io.heddle.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Threads;

/** Floods of empty tasks, where the pool's own cost is all that there is to measure. */
@OperationsPerInvocation(TinyTaskProducer.TASKS)
public class TinyTasks extends FloodBenchmark {
    @Benchmark
    @Workload(title = "Tiny tasks, 1 producer, 2 workers", headline = "Tiny tasks, 1 producer, 2 workers", workers = 2)
    public void oneProducer(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @Threads(8)
    @Workload(
            title = "Tiny tasks, 8 producers, 8 workers",
            headline = "Tiny tasks, 8 producers, 8 workers",
            workers = 8)
    public void manyProducers(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @Threads(2)
    @Workload(
            title = "Tiny tasks, 2 producers, 64 workers",
            headline = "Tiny tasks, 2 producers, 64 workers",
            workers = 64)
    public void manyWorkers(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }
}
