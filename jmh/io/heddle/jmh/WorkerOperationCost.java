package io.heddle.jmh;

import io.heddle.HeddlePool;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.ToIntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** The cost of operations on a pool with many workers, which are virtual threads. */
@Warmup(iterations = 1)
@Measurement(iterations = 5)
public class WorkerOperationCost extends OperationCost {
    private static final int READINGS = 20;

    @Param
    public VirtualMaker pool;

    @Benchmark
    @Workload(
            title = "Growing, per worker",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void grow(Counters counters) throws Exception {
        measure(counters, size -> {
            ThreadPoolExecutor executor = pool.fixed(size, size);
            long start = System.nanoTime();
            HeldPool held = new HeldPool(executor);
            long nanos = System.nanoTime() - start;
            held.close();
            return (double) nanos / size;
        });
    }

    @Benchmark
    @Workload(
            title = "Retiring all idle workers but one, per worker",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void retire(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(size)) {
                makeIdle(held, size);
                return nanosEach(size, () -> {
                    held.executor.setCorePoolSize(1);
                    held.executor.setMaximumPoolSize(1);
                    Patience.until(() -> held.executor.getPoolSize() <= 1);
                });
            }
        });
    }

    @Benchmark
    @Workload(
            title = "From `shutdown` to termination, per idle worker",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void terminate(Counters counters) throws Exception {
        measure(counters, size -> {
            HeldPool held = hold(size);
            makeIdle(held, size);
            return nanosEach(size, held::close);
        });
    }

    @Benchmark
    @Workload(
            title = "`getActiveCount` with every worker busy",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void activeCount(Counters counters) throws Exception {
        measure(counters, size -> timeReading(size, ThreadPoolExecutor::getActiveCount));
    }

    @Benchmark
    @Workload(
            title = "`stats`, or the JDK's getters, with every worker busy",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void stats(Counters counters) throws Exception {
        measure(counters, size -> timeReading(size, WorkerOperationCost::activeFromStats));
    }

    private static int activeFromStats(ThreadPoolExecutor executor) {
        if (executor instanceof HeddlePool heddle) {
            return heddle.stats().activeThreads();
        }
        require(executor.getCompletedTaskCount() == 0 && executor.getQueue().isEmpty(), "every task is running");
        require(executor.getPoolSize() == executor.getLargestPoolSize(), "no worker has ended");
        return executor.getActiveCount();
    }

    private double timeReading(int size, ToIntFunction<ThreadPoolExecutor> activeCount) throws Exception {
        try (HeldPool held = hold(size)) {
            return nanosEach(READINGS, () -> {
                for (int i = 0; i < READINGS; i++) {
                    require(activeCount.applyAsInt(held.executor) == size, "every worker is active");
                }
            });
        }
    }

    private HeldPool hold(int workers) throws InterruptedException {
        return new HeldPool(pool.fixed(workers, workers));
    }

    private static void makeIdle(HeldPool held, int workers) {
        held.release();
        Patience.until(() -> held.executor.getCompletedTaskCount() == workers);
    }
}
