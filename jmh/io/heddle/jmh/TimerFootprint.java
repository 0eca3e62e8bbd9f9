package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The heap that a scheduler retains for each of a million pending timers. They share one task, and the benchmark keeps
 * no handles, so all of it is the scheduler's. JMH's own score means nothing here.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
public class TimerFootprint extends SchedulerBenchmark {
    private static final int TIMERS = 1_000_000;
    private static final int WORKERS = 1;

    /** Totals for an iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long timers;
        public long bytes;
    }

    /** Starts a scheduler of its own each time, because a used one keeps the arrays that it has grown. */
    @Benchmark
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(title = "Heap per pending timer, 1,000,000 pending", workers = WORKERS, metrics = Metric.RETAINED_HEAP)
    public void million(Counters counters) throws InterruptedException {
        Timers fresh = pool.start(WORKERS);
        try {
            FarTimers farTimers = new FarTimers(fresh, 1);
            farTimers.awaitDeferredWork();
            long emptyBytes = Heap.liveBytes();
            for (int i = 0; i < TIMERS; i++) {
                farTimers.schedule();
            }
            farTimers.awaitDeferredWork();
            counters.bytes += Heap.liveBytes() - emptyBytes;
            counters.timers += TIMERS;
        } finally {
            fresh.stop();
        }
    }
}
