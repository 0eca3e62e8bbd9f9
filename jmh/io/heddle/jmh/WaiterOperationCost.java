package io.heddle.jmh;

import io.heddle.Rejections;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The cost of many submitters, which are virtual threads, that wait for room in a pool with one worker and a queue of
 * one. Heddle's wait in {@code blockFor}, and the JDK's in its queue's {@code put}.
 */
@Warmup(iterations = 1)
@Measurement(iterations = 5)
public class WaiterOperationCost extends OperationCost {
    private static final long SETTLE_MILLIS = 50;
    private static final long IDLE_MILLIS = 200;

    /** Made before the first virtual thread, so that it counts the carriers. */
    private final PoolCpuClock cpuClock = new PoolCpuClock();

    @Param
    public VirtualMaker pool;

    @Benchmark
    @Workload(
            title = "Admitting blocked submitters, per submitter",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void admit(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = new HeldPool(pool.fixed(1, 1))) {
                CountDownLatch tasksLeft = blockSubmitters(held.executor, size);
                return nanosEach(size, () -> {
                    held.release();
                    Patience.await(tasksLeft);
                });
            }
        });
    }

    @Benchmark
    @Workload(
            title = "CPU of blocked submitters while nothing happens",
            metrics = {Metric.SMALL_IDLE_CPU, Metric.LARGE_IDLE_CPU})
    public void idle(Counters counters) throws InterruptedException {
        counters.atSmall = cpuMicrosPerSecond(SMALL);
        counters.atLarge = cpuMicrosPerSecond(large);
    }

    private double cpuMicrosPerSecond(int submitters) throws InterruptedException {
        try (HeldPool held = new HeldPool(pool.fixed(1, 1))) {
            CountDownLatch tasksLeft = blockSubmitters(held.executor, submitters);
            Thread.sleep(SETTLE_MILLIS);
            long cpuStart = cpuClock.nanos();
            long start = System.nanoTime();
            Thread.sleep(IDLE_MILLIS);
            double used = 1e6 * (cpuClock.nanos() - cpuStart) / (System.nanoTime() - start);
            held.release();
            Patience.await(tasksLeft);
            return used;
        }
    }

    /** Returns once every submitter waits, with a latch that their tasks count down. */
    private CountDownLatch blockSubmitters(ThreadPoolExecutor executor, int count) {
        executor.setRejectedExecutionHandler(
                pool == VirtualMaker.JDK ? WaiterOperationCost::put : Rejections.blockFor(Duration.ofHours(1)));
        executor.execute(NOTHING);
        CountDownLatch tasksLeft = new CountDownLatch(count);
        Runnable task = tasksLeft::countDown;
        ThreadFactory threads = VirtualMaker.virtualThreads();
        List<Thread> submitters = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Thread submitter = threads.newThread(() -> executor.execute(task));
            submitter.start();
            submitters.add(submitter);
        }
        for (Thread submitter : submitters) {
            Patience.until(() -> isWaiting(submitter.getState()));
        }
        return tasksLeft;
    }

    private static boolean isWaiting(Thread.State state) {
        require(state != Thread.State.TERMINATED, "the submitter blocks");
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }

    private static void put(Runnable task, ThreadPoolExecutor executor) {
        try {
            executor.getQueue().put(task);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException(e);
        }
    }
}
