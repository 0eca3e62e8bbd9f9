package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The heap that a pool retains before its first task. JMH's own score means nothing here. */
@Fork(1)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 4)
@OutputTimeUnit(TimeUnit.SECONDS)
public class PoolFootprint extends SuiteDefaults {
    private static final int POOLS = 2_000;
    private static final int WORKERS = 8;

    /** The pools of {@link Executors}. For the builder, each is the nearest that it makes. */
    public enum Kind {
        FIXED,
        SINGLE,
        CACHED,
        SCHEDULER
    }

    /** An iteration's mean. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double bytesPerPool;
    }

    @Param
    public Maker pool;

    @Param
    public Kind kind;

    /** Keeps every pool to the end, so that no iteration is credited with freeing an earlier one's. */
    private final List<ExecutorService[]> batches = new ArrayList<>();

    @Benchmark
    @Workload(title = "Heap per unused pool", metrics = Metric.POOL_HEAP)
    public void unused(Counters counters) throws InterruptedException {
        ExecutorService[] batch = new ExecutorService[POOLS];
        batches.add(batch);
        long before = Heap.liveBytes();
        Arrays.setAll(batch, index -> newPool());
        counters.bytesPerPool = (double) (Heap.liveBytes() - before) / POOLS;
    }

    @TearDown
    public void shutDownPools() {
        batches.stream().flatMap(Arrays::stream).forEach(ExecutorService::shutdown);
    }

    private ExecutorService newPool() {
        return switch (pool) {
            case JDK ->
                switch (kind) {
                    case FIXED -> Executors.newFixedThreadPool(WORKERS);
                    case SINGLE -> Executors.newSingleThreadExecutor();
                    case CACHED -> Executors.newCachedThreadPool();
                    case SCHEDULER -> Executors.newScheduledThreadPool(WORKERS);
                };
            case HEDDLE ->
                switch (kind) {
                    case FIXED -> HeddleExecutors.newFixedThreadPool(WORKERS);
                    case SINGLE -> HeddleExecutors.newSingleThreadExecutor();
                    case CACHED -> HeddleExecutors.newCachedThreadPool();
                    case SCHEDULER -> HeddleExecutors.newScheduledThreadPool(WORKERS);
                };
            case HEDDLE_BUILDER ->
                switch (kind) {
                    case FIXED ->
                        HeddleExecutor.builder("unused").threads(WORKERS).build();
                    case SINGLE -> HeddleExecutor.builder("unused").threads(1).build();
                    case CACHED ->
                        HeddleExecutor.builder("unused")
                                .threads(0, Integer.MAX_VALUE)
                                .queueCapacity(0)
                                .build();
                    case SCHEDULER ->
                        HeddleScheduledExecutor.builder("unused")
                                .threads(WORKERS)
                                .build();
                };
        };
    }
}
