package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Tasks that resubmit themselves, as the stages of asynchronous code do: the workers are the producers. */
@OperationsPerInvocation(Chains.TASKS)
public class Chains extends FloodBenchmark {
    static final int TASKS = 32_000;
    private static final int CHAINS = 64;

    private ChainSet chains;

    @Override
    ExecutorService newExecutor(int workers) throws Exception {
        ExecutorService started = super.newExecutor(workers);
        chains = new ChainSet(CHAINS, started);
        return started;
    }

    @Benchmark
    @Workload(
            title = "64 chains of tasks that resubmit themselves, 8 workers",
            headline = "Tasks that resubmit themselves",
            workers = 8)
    public void resubmit() throws InterruptedException {
        run(CHAINS);
    }

    @Benchmark
    @Workload(title = "1 chain, 2 workers", workers = 2)
    public void oneOnFew() throws InterruptedException {
        run(1);
    }

    @Benchmark
    @Workload(title = "2 chains, 2 workers", workers = 2)
    public void twoOnFew() throws InterruptedException {
        run(2);
    }

    @Benchmark
    @Workload(title = "64 chains, 2 workers", workers = 2)
    public void manyOnFew() throws InterruptedException {
        run(64);
    }

    @Benchmark
    @Workload(title = "1 chain, 64 workers", workers = 64)
    public void oneOnMany() throws InterruptedException {
        run(1);
    }

    @Benchmark
    @Workload(title = "64 chains, 64 workers", workers = 64)
    public void manyOnMany() throws InterruptedException {
        run(64);
    }

    private void run(int count) throws InterruptedException {
        chains.run(count, TASKS / count);
    }
}
