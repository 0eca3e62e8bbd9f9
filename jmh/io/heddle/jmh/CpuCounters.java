package io.heddle.jmh;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An iteration's totals of tasks, and of the CPU time that the producer and the pool spent on them. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class CpuCounters {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public long tasks;
    public long cpuNanos;

    /** Submits tasks, and returns when all of them have run. */
    interface Producer {
        void run() throws InterruptedException;
    }

    void measure(int taskCount, PoolCpuClock poolCpuClock, Producer producer) throws InterruptedException {
        // The producer's clock is read on the inside, to leave out the cost of reading the pool's.
        long poolStart = poolCpuClock.nanos();
        long producerStart = THREADS.getCurrentThreadCpuTime();
        producer.run();
        cpuNanos += THREADS.getCurrentThreadCpuTime() - producerStart;
        cpuNanos += poolCpuClock.nanos() - poolStart;
        tasks += taskCount;
    }
}
