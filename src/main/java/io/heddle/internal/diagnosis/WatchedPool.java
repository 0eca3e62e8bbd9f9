package io.heddle.internal.diagnosis;

import io.heddle.PoolStats;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Rejector;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of a pool that diagnosis looks at, and the little that it remembers from one call to the next. */
public final class WatchedPool {
    /** A backlog that was measured longer ago says nothing about growth now. */
    private static final long BASELINE_NANOS = 300_000_000_000L;

    /** The engine's parts. Diagnosis changes none of them. */
    public record Parts(
            PoolState state, WorkerList workerList, SizingPolicy sizing, WorkQueue queue, Rejector rejector) {}

    private record Backlog(int size, long time) {}

    final String name;
    final String place;
    final PoolState state;
    final WorkerList workerList;
    final SizingPolicy sizing;
    final WorkQueue queue;
    final Rejector rejector;
    final RecentTrouble trouble;
    final LongTasks longTasks;
    final long stuckAfterNanos;

    private final Supplier<PoolStats> statistics;

    /** The smallest backlog that calls have seen since tasks began to wait. Calls that overlap may miss each other's. */
    private volatile @Nullable Backlog baseline;

    public WatchedPool(
            String name,
            String place,
            Parts parts,
            Supplier<PoolStats> statistics,
            RecentTrouble trouble,
            long stuckAfterNanos) {
        this.name = name;
        this.place = place;
        state = parts.state();
        workerList = parts.workerList();
        sizing = parts.sizing();
        queue = parts.queue();
        rejector = parts.rejector();
        this.statistics = statistics;
        this.trouble = trouble;
        this.stuckAfterNanos = stuckAfterNanos;
        longTasks = new LongTasks(workerList);
    }

    PoolStats stats() {
        return statistics.get();
    }

    /** Tells whether a task waits that a free worker could run. */
    boolean hasWaitingTask() {
        return queue.hasDueTask() && PoolTask.isDue(queue.view().peek());
    }

    /** An abandoned scheduler often has timers left. */
    boolean isIdle() {
        return state.isRunning()
                && workerList.counts().active() == 0
                && (queue.holdsTimers() || queue.sizeWithoutLocking() == 0);
    }

    /** Returns the workers that are in a task. A worker may also be between two, waiting for the queue's lock. */
    List<Worker> workersInTasks() {
        return workerList.members().stream()
                .filter(worker -> worker.runner().runningTask() >= 0 && worker.thread() != null)
                .toList();
    }

    /** Notes the present backlog, or 0 if the pool has caught up, and returns the one to compare it with. */
    int baselineFor(int size) {
        long now = Parker.system.nanoTime();
        Backlog known = baseline;
        if (known == null || size < known.size || now - known.time > BASELINE_NANOS) {
            baseline = size == 0 ? null : new Backlog(size, now);
            return size;
        }
        return known.size;
    }
}
