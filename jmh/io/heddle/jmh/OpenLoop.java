package io.heddle.jmh;

import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * The time from when a task is due to be submitted until it starts, and the CPU time that the pool's threads use.
 *
 * <p>Arrivals are seeded and random, and keep to their schedule however the pool is doing. The producer spins to do so,
 * and needs a processor. So a load of 100% is as much work as the other processors could do, or the workers if they are
 * fewer. A figure is the mean of the rounds' percentiles. JMH's own score means nothing here.
 */
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class OpenLoop extends PoolBenchmark {
    private static final int WORKERS = 8;
    private static final Duration TASK = Duration.ofNanos(20_000);
    private static final Duration ROUND = Duration.ofMillis(200);
    private static final int WARM_UP_TASKS = 50_000;

    private final CpuWork work = CpuWork.lasting(TASK);
    private final SplittableRandom random = new SplittableRandom(1);

    @Param({"10", "50", "90"})
    public int loadPercent;

    /** A light load would take many seconds to get the pool's code compiled. */
    @Setup(Level.Iteration)
    public void warmUp(IterationParams iteration) throws InterruptedException {
        if (iteration.getType() == IterationType.WARMUP) {
            run(new long[WARM_UP_TASKS], TASK.toNanos() / 4.0, () -> {});
        }
    }

    @Benchmark
    @Workload(
            title = "Open loop, tasks of 20 us, 8 workers",
            workers = WORKERS,
            metrics = {Metric.MEDIAN, Metric.TAIL, Metric.CPU_PER_TASK})
    public void latency(Percentiles percentiles, CpuCounters cpu) throws InterruptedException {
        int processors = Math.min(Math.max(Runtime.getRuntime().availableProcessors() - 1, 1), WORKERS);
        double meanGapNanos = TASK.toNanos() * 100.0 / loadPercent / processors;
        long[] latencies = new long[(int) (ROUND.toNanos() / meanGapNanos)];
        long cpuBefore = poolCpuClock.nanos();
        run(latencies, meanGapNanos, work);
        cpu.cpuNanos += poolCpuClock.nanos() - cpuBefore;
        cpu.tasks += latencies.length;
        Arrays.sort(latencies);
        percentiles.addRound(latencies);
    }

    private void run(long[] latencies, double meanGapNanos, Runnable body) throws InterruptedException {
        CountDownLatch finished = new CountDownLatch(latencies.length);
        long next = System.nanoTime();
        for (int i = 0; i < latencies.length; i++) {
            int task = i;
            long due = next + (long) (meanGapNanos * random.nextExponential());
            next = due;
            while (System.nanoTime() - due < 0) {
                Thread.onSpinWait();
            }
            executor.execute(() -> {
                latencies[task] = System.nanoTime() - due;
                body.run();
                finished.countDown();
            });
        }
        finished.await();
    }
}
