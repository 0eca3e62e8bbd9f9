package io.heddle.internal.monitor;

import io.heddle.PoolStats;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.TaskCounts;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.measure.Histogram;
import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a pool records about itself beyond its workers' own counts. Its size does not depend on the number of threads or
 * tasks. Workers write here only for a failure or a sample, so they seldom contend. Every field is final or volatile,
 * so reading takes no lock.
 */
public final class Statistics implements PoolListener, Supplier<PoolStats> {
    /** The two distributions. A wait that cannot be known is never recorded. */
    record Timing(Histogram waits, Histogram runs) {}

    private static final long[] NOTHING_TIMED = {};

    /** Tells snapshots of this pool from others, without keeping the pool in memory. */
    private final Object identity = new Object();

    private final long created;
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final AtomicLong expired = new AtomicLong();
    private final AtomicLong overran = new AtomicLong();
    private final String name;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final WorkQueue queue;
    private final Function<PoolFigures, PoolStats> snapshots;

    private volatile @Nullable Timing timing;

    /**
     * Kept while timing is off, so that counts only grow and an earlier snapshot can be subtracted from any later one.
     */
    private volatile @Nullable Timing timingSoFar;

    public Statistics(
            String name,
            WorkerList workerList,
            SizingPolicy sizing,
            WorkQueue queue,
            Function<PoolFigures, PoolStats> snapshots,
            long created) {
        this.created = created;
        this.name = name;
        this.workerList = workerList;
        this.sizing = sizing;
        this.queue = queue;
        this.snapshots = snapshots;
    }

    @Override
    public PoolStats get() {
        TaskCounts tasks = workerList.counts();
        Limits limits = sizing.limits();
        var levels = new PoolFigures.Levels(
                limits.core(),
                limits.maximum(),
                workerList.size(),
                tasks.active(),
                workerList.largestSize(),
                queue.sizeWithoutLocking(),
                queue.capacity(),
                oldestWaitNanos(),
                sizing.choice());
        var counts = new PoolFigures.Counts(
                Parker.system.nanoTime() - created,
                tasks.completed(),
                failed.get(),
                rejected.get(),
                expired.get(),
                overran.get());
        Timing histograms = timingSoFar;
        long[] waits = histograms == null ? NOTHING_TIMED : histograms.waits().snapshot();
        long[] runs = histograms == null ? NOTHING_TIMED : histograms.runs().snapshot();
        return snapshots.apply(
                new PoolFigures(identity, name, levels, counts, waits, runs, timing != null, queue.tenants()));
    }

    private long oldestWaitNanos() {
        long oldest = queue.oldestWaitNanos();
        for (Worker worker = workerList.newest(); worker != null; worker = worker.older()) {
            Runnable running = worker.runner().currentEntry();
            oldest = running == null ? oldest : Math.max(oldest, queue.oldestWaitBehind(running));
        }
        return oldest;
    }

    /** Returns null while timing is off. */
    @Nullable
    Timing timing() {
        return timing;
    }

    public synchronized void setTiming(boolean on) {
        if (on && timingSoFar == null) {
            timingSoFar = new Timing(new Histogram(), new Histogram());
        }
        Timing current = on ? timingSoFar : null;
        timing = current;
        ArrivalTimes arrivalTimes = queue.arrivalTimes();
        if (arrivalTimes != null) {
            arrivalTimes.recordIn(current == null ? null : current.waits());
        }
    }

    @Override
    public void taskExpired(boolean wasTaken) {
        expired.incrementAndGet();
    }

    @Override
    public void taskOverran(boolean hardlyQueued) {
        overran.incrementAndGet();
    }

    @Override
    public void taskFailed(Throwable failure) {
        failed.incrementAndGet();
    }

    @Override
    public void taskRejected(Runnable task, Verdict reason) {
        rejected.incrementAndGet();
    }
}
