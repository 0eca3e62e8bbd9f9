package io.heddle.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A server's request timeouts: each operation sets one timer and cancels one, and none fires.
 *
 * <p>Cancelling the oldest timer is the usual case. Cancelling the one just set is the best case for a binary heap, in
 * which that timer is still at or near the end.
 *
 * <p>With a million pending, each young collection copies them all, so those rows have a server's heap and iterations
 * long enough to hold several collections.
 */
public class ScheduleAndCancel extends SchedulerBenchmark {
    @Benchmark
    @Workload(title = "Schedule, cancel the oldest, 1 thread, 1,000 pending", workers = 1, pendingTimers = 1_000)
    public void oldestOfThousand(TimerPopulation population) throws InterruptedException {
        population.replaceOldest();
    }

    @Benchmark
    @Workload(
            title = "Schedule, cancel the oldest, 1 thread, 1,000,000 pending",
            headline = "Schedule and cancel, a million pending",
            workers = 1,
            pendingTimers = 1_000_000)
    @Fork(jvmArgs = {"-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch"})
    @Warmup(iterations = 2, time = 1)
    @Measurement(iterations = 2, time = 2)
    public void oldestOfMillion(TimerPopulation population) throws InterruptedException {
        population.replaceOldest();
    }

    /**
     * Every timer here outlives a young generation of any size. A small one spreads the copying over all iterations,
     * where a large one would stop some of them for longer than they are meant to last.
     */
    @Benchmark
    @Fork(jvmArgs = {"-Xms4g", "-Xmx4g", "-Xmn32m"})
    @Workload(
            title = "Schedule, cancel the oldest, 1 thread, 10,000,000 pending",
            workers = 1,
            pendingTimers = 10_000_000)
    public void oldestOfTenMillion(TimerPopulation population) throws InterruptedException {
        population.replaceOldest();
    }

    @Benchmark
    @Threads(4)
    @Workload(title = "Schedule, cancel the oldest, 4 threads, 1,000 pending", workers = 1, pendingTimers = 1_000)
    public void sharedThousand(TimerPopulation population) throws InterruptedException {
        population.replaceOldest();
    }

    @Benchmark
    @Threads(4)
    @Workload(
            title = "Schedule, cancel the oldest, 4 threads, 1,000,000 pending",
            headline = "Schedule and cancel, a million, 4 threads",
            workers = 1,
            pendingTimers = 1_000_000)
    @Fork(jvmArgs = {"-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch"})
    @Warmup(iterations = 2, time = 1)
    @Measurement(iterations = 2, time = 2)
    public void sharedMillion(TimerPopulation population) throws InterruptedException {
        population.replaceOldest();
    }

    @Benchmark
    @Workload(title = "Schedule, cancel the same timer, 1 thread, 1,000 pending", workers = 1, pendingTimers = 1_000)
    public void newestOfThousand(TimerPopulation population) throws InterruptedException {
        population.addAndCancel();
    }

    @Benchmark
    @Workload(
            title = "Schedule, cancel the same timer, 1 thread, 1,000,000 pending",
            workers = 1,
            pendingTimers = 1_000_000)
    public void newestOfMillion(TimerPopulation population) throws InterruptedException {
        population.addAndCancel();
    }

    @Benchmark
    @Fork(jvmArgs = {"-Xms4g", "-Xmx4g", "-Xmn32m"})
    @Workload(
            title = "Schedule, cancel the same timer, 1 thread, 10,000,000 pending",
            workers = 1,
            pendingTimers = 10_000_000)
    public void newestOfTenMillion(TimerPopulation population) throws InterruptedException {
        population.addAndCancel();
    }
}
