package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/**
 * What the builder's defaults cost on floods of empty tasks. Its queue holds 10,000, so the producers together never
 * have more than that outstanding, on any of the pools.
 */
public class BuilderDefaults extends ExecutorBenchmark {
    private static final int PRODUCERS = 8;
    private static final int TASKS_EACH = TinyTaskProducer.TASKS / PRODUCERS;

    /** One producer's share of the queue. */
    @State(Scope.Thread)
    public static class Share {
        final Batch batch = Batch.ofTinyTasks(TASKS_EACH);
    }

    @Param
    public Maker pool;

    @Override
    ExecutorService newExecutor(int workers) {
        return switch (pool) {
            case JDK -> Executors.newFixedThreadPool(workers);
            case HEDDLE -> HeddleExecutors.newFixedThreadPool(workers);
            case HEDDLE_BUILDER ->
                HeddleExecutor.builder("benchmark").threads(workers).build();
        };
    }

    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Tiny tasks, at most 10,000 outstanding, 1 producer, 2 workers", workers = 2)
    public void oneProducer(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @Threads(PRODUCERS)
    @OperationsPerInvocation(TASKS_EACH)
    @Workload(title = "Tiny tasks, at most 10,000 outstanding, 8 producers, 8 workers", workers = 8)
    public void manyProducers(Share share) throws InterruptedException {
        share.batch.runOn(executor);
    }
}
