package io.heddle.internal.monitor;

import io.heddle.Finding;
import io.heddle.PoolStats;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.TaskCounts;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.GuardedBy;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pool can say about itself: its statistics, and what is wrong with it. */
public final class PoolMonitor {
    private final PoolState state;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final WorkQueue queue;
    private final Statistics statistics;
    private final long stuckAfterNanos;

    /** Made for the first diagnosis, since most pools never have one. */
    @GuardedBy("this")
    private @Nullable Examiner examiner;

    public PoolMonitor(
            PoolState state,
            WorkerList workerList,
            SizingPolicy sizing,
            WorkQueue queue,
            Statistics statistics,
            long stuckAfterNanos) {
        this.state = state;
        this.workerList = workerList;
        this.sizing = sizing;
        this.queue = queue;
        this.statistics = statistics;
        this.stuckAfterNanos = stuckAfterNanos;
    }

    public PoolStats stats() {
        return statistics.snapshot();
    }

    public void setTiming(boolean on) {
        statistics.setTiming(on);
    }

    public List<Finding> diagnose() {
        return DiagnosisRules.apply(examiner().examine(stuckAfterNanos));
    }

    public List<Finding> diagnose(Duration stuckAfter) {
        return DiagnosisRules.apply(examiner().examine(Arguments.positive(stuckAfter, "stuckAfter")));
    }

    synchronized Examiner examiner() {
        if (examiner == null) {
            examiner = new Examiner(state, workerList, sizing, queue, statistics);
        }
        return examiner;
    }

    /** Returns the completed, running and queued tasks together, as the JDK's pool counts them. */
    public long taskCount() {
        TaskCounts counts = workerList.counts();
        return counts.completed() + counts.active() + queue.size();
    }

    /** Describes the pool in the JDK's format, which users' logs and tests depend on. */
    public String describe(Object pool) {
        String runState = state.isTerminated() ? "Terminated" : state.isRunning() ? "Running" : "Shutting down";
        TaskCounts counts = workerList.counts();
        return pool.getClass().getName() + "@" + Integer.toHexString(pool.hashCode()) + "[" + runState
                + ", pool size = " + workerList.size()
                + ", active threads = " + counts.active()
                + ", queued tasks = " + queue.size()
                + ", completed tasks = " + counts.completed() + "]";
    }
}
