package io.heddle.jmh;

import io.heddle.HeddleQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** The floods of {@link TinyTasks} through a queue that has a bound, though one that they never reach. */
@OperationsPerInvocation(TinyTaskProducer.TASKS)
@Warmup(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
public class BoundedQueue extends ExecutorBenchmark {
    private static final int CAPACITY = 10 * TinyTaskProducer.TASKS;

    @Param
    public Engine pool;

    @Override
    ExecutorService newExecutor(int workers) {
        return pool.start(
                workers, pool == Engine.HEDDLE ? new HeddleQueue<>(CAPACITY) : new LinkedBlockingQueue<>(CAPACITY));
    }

    @Benchmark
    @Workload(title = "Bounded queue, 1 producer, 2 workers", workers = 2)
    public void oneProducer(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @Threads(8)
    @Workload(title = "Bounded queue, 8 producers, 8 workers", workers = 8)
    public void manyProducers(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @Threads(2)
    @Workload(title = "Bounded queue, 2 producers, 64 workers", workers = 64)
    public void manyWorkers(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }
}
