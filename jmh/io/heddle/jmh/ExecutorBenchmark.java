package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Timeout;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The suite's default settings, and an executor that lives as long as a fork. */
@State(Scope.Benchmark)
@Fork(
        value = 3,
        jvmArgs = {"-Xms1g", "-Xmx1g"})
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Timeout(time = 30)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public abstract class ExecutorBenchmark {
    ExecutorService executor;
    PoolCpuClock poolCpuClock;

    abstract ExecutorService newExecutor(int workers) throws Exception;

    @Setup
    public void startExecutor(BenchmarkParams parameters) throws Exception {
        int workers =
                BenchmarkMethod.named(parameters.getBenchmark()).workload().workers();
        poolCpuClock = new PoolCpuClock();
        executor = newExecutor(workers);
    }

    @TearDown
    public void stopExecutor() throws InterruptedException {
        executor.shutdown();
        if (!executor.awaitTermination(10, TimeUnit.SECONDS)) {
            throw new IllegalStateException(executor + " did not terminate");
        }
    }
}
