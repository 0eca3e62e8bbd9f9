package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A benchmark with an executor that lives as long as a fork. */
public abstract class ExecutorBenchmark extends SuiteDefaults {
    ExecutorService executor;
    PoolCpuClock poolCpuClock;

    abstract ExecutorService newExecutor(int workers) throws Exception;

    @Setup
    public void startExecutor(BenchmarkParams parameters) throws Exception {
        poolCpuClock = new PoolCpuClock();
        executor = newExecutor(BenchmarkMethod.workloadOf(parameters).workers());
    }

    /** Stops whatever uses the executor. */
    void beforeShutdown() throws Exception {}

    @TearDown
    public void stopExecutor() throws Exception {
        beforeShutdown();
        executor.shutdown();
        Termination.await(executor);
    }
}
