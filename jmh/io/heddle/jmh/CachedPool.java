package io.heddle.jmh;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** {@code newCachedThreadPool}: how long work takes, and how many threads the pool has started for it. */
@BenchmarkMode(Mode.AverageTime)
public class CachedPool extends ExecutorBenchmark {
    private static final int BURST = 1_000;

    private final Callable<String> task = () -> "result";
    private final Batch tinyTasks = Batch.ofTinyTasks(BURST);
    private final Batch shortTasks = new Batch(BURST, CpuWork.lasting(Duration.ofNanos(10_000)));
    private ThreadPoolExecutor cached;

    @Param
    public Engine pool;

    /** The most threads that the pool has had. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long threads;
    }

    /** Lets the workers fall asleep before each burst. It is not timed. */
    @State(Scope.Thread)
    public static class Lull {
        @Setup(Level.Invocation)
        public void letWorkersPark() throws InterruptedException {
            Thread.sleep(1);
        }
    }

    @Override
    ExecutorService newExecutor(int workers) {
        cached = pool.startCached();
        return cached;
    }

    @Benchmark
    @Workload(
            title = "Cached pool, round trip",
            workers = 0,
            metrics = {Metric.SCORE, Metric.THREADS},
            headline = "Cached pool, round trip")
    public String roundTrip(Counters counters) throws InterruptedException, ExecutionException {
        String result = executor.submit(task).get();
        counters.threads = cached.getLargestPoolSize();
        return result;
    }

    @Benchmark
    @Workload(
            title = "Cached pool, a burst of 1,000 tiny tasks",
            workers = 0,
            metrics = {Metric.SCORE, Metric.THREADS},
            headline = "Cached pool, burst of tiny tasks")
    public void burstOfTinyTasks(Lull lull, Counters counters) throws InterruptedException {
        tinyTasks.runOn(executor);
        counters.threads = cached.getLargestPoolSize();
    }

    @Benchmark
    @Workload(
            title = "Cached pool, a burst of 1,000 tasks of 10 us",
            workers = 0,
            metrics = {Metric.SCORE, Metric.THREADS})
    public void burstOfShortTasks(Lull lull, Counters counters) throws InterruptedException {
        shortTasks.runOn(executor);
        counters.threads = cached.getLargestPoolSize();
    }
}
