package io.heddle.jmh;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What a task costs in CPU time when a large pool is mostly idle. The producer's time counts too, because it pays for
 * waking a worker; that includes its sleeps between tasks, which cost the same for every pool.
 *
 * <p>JMH's own score only confirms the pace.
 */
public class PacedTasks extends PoolBenchmark {
    private static final int TASKS = 500;
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1) / 5_000;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Batch batch = Batch.ofTinyTasks(TASKS);
    private long nextDueNanos;

    /** Totals for an iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long tasks;
        public long cpuNanos;
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "Tasks per CPU second at 5,000 tasks/s, 64 workers",
            workers = 64,
            metric = Metric.TASKS_PER_CPU_SECOND)
    public void trickle(Counters counters) throws InterruptedException {
        // The producer's clock is read on the inside, to leave out the cost of reading the pool's.
        long poolStart = poolCpuClock.nanos();
        long producerStart = threads.getCurrentThreadCpuTime();
        nextDueNanos = System.nanoTime();
        batch.runOn(this::executeWhenDue);
        counters.cpuNanos += threads.getCurrentThreadCpuTime() - producerStart;
        counters.cpuNanos += poolCpuClock.nanos() - poolStart;
        counters.tasks += TASKS;
    }

    private void executeWhenDue(Runnable task) {
        nextDueNanos += INTERVAL_NANOS;
        while (System.nanoTime() - nextDueNanos < 0) {
            LockSupport.parkNanos(nextDueNanos - System.nanoTime());
        }
        executor.execute(task);
    }
}
