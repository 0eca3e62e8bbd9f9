package io.heddle.jmh;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;

/** One task at a time, handed to an otherwise idle pool and waited for. */
public class RoundTrip extends PoolBenchmark {
    private final Callable<String> task = () -> "result";

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @Workload(title = "`submit().get()` round trip, 2 workers", headline = "submit().get() round trip", workers = 2)
    public String submitAndGet() throws InterruptedException, ExecutionException {
        return executor.submit(task).get();
    }
}
