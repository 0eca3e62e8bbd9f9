package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The CPU time that a pool's threads use once a burst is over. JMH's own score means nothing here. */
public class IdleCpu extends PoolBenchmark {
    private static final long SETTLE_MILLIS = 20;
    private static final long IDLE_MILLIS = 400;

    /** Totals for an iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long idleNanos;
        public long cpuNanos;
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(title = "CPU when idle, from 20 ms after a burst, 8 workers", workers = 8, metrics = Metric.IDLE_CPU)
    public void afterBurst(TinyTaskProducer producer, Counters counters) throws InterruptedException {
        producer.batch.runOn(executor);
        Thread.sleep(SETTLE_MILLIS);

        long cpuStart = poolCpuClock.nanos();
        long start = System.nanoTime();
        Thread.sleep(IDLE_MILLIS);
        counters.idleNanos += System.nanoTime() - start;
        counters.cpuNanos += poolCpuClock.nanos() - cpuStart;
    }
}
