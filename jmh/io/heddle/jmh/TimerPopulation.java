package io.heddle.jmh;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** One benchmark thread's share of the {@linkplain Workload#pendingTimers pending timers}, whose number stays level. */
@State(Scope.Thread)
public class TimerPopulation {
    private FarTimers timers;
    private Object[] handles;
    private int oldest;

    @Setup
    public void fill(ScheduleAndCancel benchmark, BenchmarkParams parameters, ThreadParams thread)
            throws ReflectiveOperationException, InterruptedException {
        timers = new FarTimers(benchmark.timers, thread.getThreadIndex());
        handles = new Object[BenchmarkMethod.workloadOf(parameters).pendingTimers() / thread.getThreadCount()];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = timers.schedule();
        }
        timers.awaitDeferredWork();
    }

    /** Delays vary, so the oldest timer may be anywhere in the order of deadlines. */
    void replaceOldest() throws InterruptedException {
        Object replaced = handles[oldest];
        handles[oldest] = timers.schedule();
        timers.cancel(replaced);
        if (++oldest == handles.length) {
            oldest = 0;
        }
    }

    void addAndCancel() throws InterruptedException {
        timers.cancel(timers.schedule());
    }
}
