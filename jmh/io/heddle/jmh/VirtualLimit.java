package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A fresh virtual thread for each task, and at most 10,000 running. The JDK's thread-per-task executor has no limit, so
 * each of its threads first takes a permit from a semaphore.
 */
@Fork(
        value = 3,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class VirtualLimit extends ExecutorBenchmark {
    private static final int LIMIT = 10_000;
    private static final int TASKS = 10 * LIMIT;
    private static final int WAITING = 1_000_000;

    /** They need JDK 21. */
    public enum Limiter implements Peer {
        JDK,
        HEDDLE_BUILDER;

        @Override
        public boolean isAvailable() {
            return Pool.VIRTUAL.isAvailable();
        }
    }

    /** An iteration's figure. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double bytesPerTask;
    }

    private interface Blocking {
        void run() throws InterruptedException;
    }

    @Param
    public Limiter pool;

    private final Semaphore permits = new Semaphore(LIMIT);

    @Override
    ExecutorService newExecutor(int workers) throws ReflectiveOperationException {
        return pool == Limiter.JDK
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : HeddleExecutor.builder("benchmark")
                        .virtualThreads()
                        .threads(LIMIT)
                        .queueCapacity(Integer.MAX_VALUE)
                        .build();
    }

    /** Submits the task so many times, and returns a latch that opens when all have run. */
    private CountDownLatch submit(int times, Blocking work) {
        var finished = new CountDownLatch(times);
        Runnable task = () -> {
            try {
                work.run();
                finished.countDown();
            } catch (InterruptedException interrupt) {
                throw new IllegalStateException(interrupt);
            }
        };
        Runnable limited = pool == Limiter.JDK ? () -> runWithPermit(task) : task;
        for (int number = 0; number < times; number++) {
            executor.execute(limited);
        }
        return finished;
    }

    private void runWithPermit(Runnable task) {
        permits.acquireUninterruptibly();
        try {
            task.run();
        } finally {
            permits.release();
        }
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @Workload(title = "Tasks that sleep for 10 ms, on at most 10,000 virtual threads")
    public void shortSleeps() throws InterruptedException {
        submit(TASKS, () -> Thread.sleep(10)).await();
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @Workload(title = "Tasks that sleep for 100 ms, on at most 10,000 virtual threads")
    public void longSleeps() throws InterruptedException {
        submit(TASKS, () -> Thread.sleep(100)).await();
    }

    /** JMH's own score means nothing here. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    @Workload(
            title = "Heap per task, 10,000 running on virtual threads and 1,000,000 waiting",
            metrics = Metric.TASK_HEAP)
    public void millionWaiting(Counters counters) throws InterruptedException {
        var gate = new CountDownLatch(1);
        var started = new CountDownLatch(LIMIT);
        long before = Heap.liveBytes();
        CountDownLatch finished = submit(LIMIT + WAITING, () -> {
            started.countDown();
            gate.await();
        });
        started.await();
        while (pool == Limiter.JDK && permits.getQueueLength() < WAITING) {
            Pause.forNanos(100_000_000);
        }
        counters.bytesPerTask = (double) (Heap.liveBytes() - before) / (LIMIT + WAITING);
        gate.countDown();
        finished.await();
    }
}
