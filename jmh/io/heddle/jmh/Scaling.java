package io.heddle.jmh;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** The workloads of the {@link ScalingSweep}, which sets the size and the number of producers. */
public class Scaling extends PoolBenchmark {
    private static final int TASKS = TinyTaskProducer.TASKS;
    private static final int CHAIN_TASKS = 1 << 19;
    private static final int CHAINS_PER_WORKER = 4;

    private final Batch shortTasks = new Batch(TASKS, CpuWork.lasting(Duration.ofNanos(2_000)));
    private ChainSet chains;

    /** The number of workers. */
    @Param("1")
    public int size;

    @Override
    ExecutorService newExecutor(int unused) throws Exception {
        ExecutorService started = super.newExecutor(size);
        chains = new ChainSet(CHAINS_PER_WORKER * size, started);
        return started;
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @Workload(title = "Tiny tasks, a producer for each worker")
    public void manyProducers(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @Workload(title = "Tasks of 2 us, 1 producer")
    public void oneProducer() throws InterruptedException {
        shortTasks.runOn(executor);
    }

    @Benchmark
    @OperationsPerInvocation(CHAIN_TASKS)
    @Workload(title = "4 chains for each worker")
    public void chains() throws InterruptedException {
        int count = CHAINS_PER_WORKER * size;
        chains.run(count, CHAIN_TASKS / count);
    }
}
