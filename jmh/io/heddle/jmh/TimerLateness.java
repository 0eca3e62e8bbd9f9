package io.heddle.jmh;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How long after its deadline a timer starts, at a light load. A timer that starts early fails the run.
 *
 * <p>Delays are seeded, and spread evenly over the three decades from 100 microseconds to 100 milliseconds. A figure is
 * the mean of the rounds' percentiles. JMH's own score means nothing here.
 */
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class TimerLateness extends SchedulerBenchmark {
    private static final int TIMERS_PER_ROUND = 1_500;
    private static final int TIMERS_PER_SECOND = 2_000;
    private static final int WARM_UP_TIMERS = 30_000;
    private static final int WARM_UP_TIMERS_PER_SECOND = 100_000;
    private static final long SHORTEST_DELAY_NANOS = 100_000;
    private static final int DECADES = 3;

    private final SplittableRandom random = new SplittableRandom(1);

    /** A light load would take many seconds to get the scheduler's code compiled. */
    @Setup
    public void warmUp() throws InterruptedException {
        sortedLatenessNanos(WARM_UP_TIMERS, WARM_UP_TIMERS_PER_SECOND);
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "Lateness of timers from 100 us to 100 ms, 2,000 timers/s, 2 workers",
            workers = 2,
            metrics = {Metric.MEDIAN, Metric.TAIL})
    public void lightLoad(Percentiles percentiles) throws InterruptedException {
        percentiles.addRound(sortedLatenessNanos(TIMERS_PER_ROUND, TIMERS_PER_SECOND));
    }

    private long[] sortedLatenessNanos(int count, int perSecond) throws InterruptedException {
        long[] lateness = new long[count];
        CountDownLatch fired = new CountDownLatch(count);
        Pace pace = new Pace(perSecond);
        for (int i = 0; i < count; i++) {
            int timer = i;
            long delay = (long) (SHORTEST_DELAY_NANOS * Math.pow(10, random.nextDouble(DECADES)));
            pace.awaitTurn();
            long deadline = System.nanoTime() + delay;
            timers.schedule(
                    () -> {
                        lateness[timer] = System.nanoTime() - deadline;
                        fired.countDown();
                    },
                    delay);
        }
        fired.await();
        Arrays.sort(lateness);
        if (lateness[0] < 0) {
            throw new IllegalStateException("A timer started " + -lateness[0] + " ns early");
        }
        return lateness;
    }
}
