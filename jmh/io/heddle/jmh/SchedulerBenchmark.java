package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A benchmark that runs on every {@link Scheduler}, with one that lives as long as a fork. */
@Warmup(iterations = 2, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
public abstract class SchedulerBenchmark extends SuiteDefaults {
    @Param
    public Scheduler pool;

    Timers timers;
    PoolCpuClock poolCpuClock;

    @Setup
    public void startScheduler(BenchmarkParams parameters) throws ReflectiveOperationException {
        poolCpuClock = new PoolCpuClock();
        timers = pool.start(BenchmarkMethod.workloadOf(parameters).workers());
    }

    @TearDown
    public void stopScheduler() throws InterruptedException {
        timers.stop();
    }
}
