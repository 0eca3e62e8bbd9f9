package io.heddle.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Sets a million timers with seeded delays of up to a second, as fast as it can, and waits until all have run.
 *
 * <p>No scheduler can do that in under a second, so the elapsed time shows only which of them fall behind. The CPU time
 * of the producer and the scheduler's threads shows what the timers cost.
 */
@Warmup(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class TimerFiring extends SchedulerBenchmark {
    private static final int TIMERS = 1_000_000;
    private static final long LONGEST_DELAY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SplittableRandom random = new SplittableRandom(1);

    @Benchmark
    @OperationsPerInvocation(TIMERS)
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "Firing 1,000,000 timers due within 1 s, 2 workers",
            headline = "Firing a million timers",
            workers = 2,
            metrics = {Metric.SCORE, Metric.TASKS_PER_CPU_SECOND})
    public void million(CpuCounters counters) throws InterruptedException {
        counters.measure(TIMERS, poolCpuClock, this::fireAll);
    }

    private void fireAll() throws InterruptedException {
        CountDownLatch fired = new CountDownLatch(TIMERS);
        TimerAction action = fired::countDown;
        for (int i = 0; i < TIMERS; i++) {
            timers.schedule(action, random.nextLong(LONGEST_DELAY_NANOS));
        }
        fired.await();
    }
}
