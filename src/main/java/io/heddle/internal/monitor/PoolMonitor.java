package io.heddle.internal.monitor;

import io.heddle.Finding;
import io.heddle.PoolStats;
import io.heddle.internal.diagnosis.Diagnosis;
import io.heddle.internal.diagnosis.WatchedPool;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.TaskCounts;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.util.Arguments;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/** What a pool can say about itself: its statistics, and what is wrong with it. */
public final class PoolMonitor {
    private final PoolState state;
    private final WorkerList workerList;
    private final WorkQueue queue;
    private final Statistics statistics;
    private final WatchedPool watched;

    public PoolMonitor(
            PoolState state, WorkerList workerList, WorkQueue queue, Statistics statistics, WatchedPool watched) {
        this.state = state;
        this.workerList = workerList;
        this.queue = queue;
        this.statistics = statistics;
        this.watched = watched;
    }

    public PoolStats stats() {
        return statistics.get();
    }

    public void setTiming(boolean on) {
        statistics.setTiming(on);
    }

    public List<Finding> diagnose() {
        return diagnose(List.of(this)).get(0);
    }

    public List<Finding> diagnose(Duration stuckAfter) {
        return Diagnosis.of(List.of(watched), OptionalLong.of(Arguments.positive(stuckAfter, "stuckAfter")))
                .get(0);
    }

    /** Returns each pool's findings, in the order of the pools. */
    public static List<List<Finding>> diagnose(List<PoolMonitor> pools) {
        return Diagnosis.of(pools.stream().map(pool -> pool.watched).toList(), OptionalLong.empty());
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
