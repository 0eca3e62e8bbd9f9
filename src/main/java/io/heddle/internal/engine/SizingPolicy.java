package io.heddle.internal.engine;

import io.heddle.internal.measure.SizeChoice;
import io.heddle.internal.sync.Parker;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The seam for a pool's size, and the one owner of how many workers there should be. It only answers, and the
 * {@code WorkerSet} acts. All that it reads is volatile or the queue's own, so any thread may ask.
 *
 * <p>This class has the rules that every pool shares: the limits, keep-alive, and a last worker for the backlog. A
 * subclass says how eagerly the pool grows.
 */
public abstract class SizingPolicy {
    /** How often a worker that stays only for queued tasks looks again, since the queue may be emptied unnoticed. */
    private static final long RECHECK_NANOS = 1_000_000_000;

    private final PoolState state;
    private final PendingWork work;
    private volatile Limits limits;

    protected SizingPolicy(PoolState state, PendingWork work, Limits limits) {
        this.state = state;
        this.work = work;
        this.limits = limits;
    }

    /** Returns the size up to which the pool starts a worker before it lets a task wait. */
    public abstract int eagerSize(Limits under);

    /** Returns how many workers there should be while a task is waiting for one. It is at least 1. */
    public abstract int workersForWaitingTask();

    /** Returns how many workers the tasks in the pool are known to need, or 0 if the policy does not count them. */
    public abstract int knownNeed();

    /** Returns the most workers that the pool may have now. Only a pool that sizes itself stays below its maximum. */
    public int ceiling() {
        return limits.maximum();
    }

    /** Returns null unless the pool sizes itself. */
    public @Nullable SizeChoice choice() {
        return null;
    }

    public final Limits limits() {
        return limits;
    }

    /** Applies a change, and returns the limits as they were. */
    final synchronized Limits changeLimits(UnaryOperator<Limits> change) {
        Limits before = limits;
        limits = change.apply(before);
        return before;
    }

    /** Returns how many workers the backlog needs, whatever their keep-alive says. */
    public final int needed() {
        if (!work.exists()) {
            return 0;
        }
        return work.isDue() ? workersForWaitingTask() : 1;
    }

    /**
     * Tells whether the pool is not stopped and is within its ceiling, so that a worker can take its next task without
     * first asking whether to retire.
     */
    final boolean keepsEveryWorker() {
        return state.runsBacklogWithAtMost(ceiling());
    }

    /** Tells whether an idle worker should leave. */
    final boolean isSurplus(boolean timedOut) {
        int count = state.workerCount();
        if (count > ceiling() || (!state.isRunning() && !work.exists())) {
            return true;
        }
        return timedOut && count > limits.permanent() && count > needed();
    }

    final boolean mayTimeOut() {
        return state.workerCount() > limits.permanent();
    }

    /**
     * Returns how long an idle worker waits. One that stays past its keep-alive for queued tasks waits longer, since a
     * very short keep-alive would make it spin.
     */
    final long idleNanos(boolean timedOut) {
        if (timedOut && work.keepsWorker()) {
            boolean willBeTold = work.announcesItsEnd() && state.workerCount() == 1;
            return willBeTold ? Parker.FOREVER : Math.max(limits.keepAliveNanos(), RECHECK_NANOS);
        }
        return limits.keepAliveNanos();
    }
}
