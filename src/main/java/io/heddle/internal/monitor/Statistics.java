package io.heddle.internal.monitor;

import io.heddle.PoolStats;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.TaskCounts;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.measure.Histogram;
import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pool records about itself beyond its workers' own counts. Its size does not depend on the number of threads or
 * tasks. Workers write here only for a failure or a sample, so they seldom contend. Every field is final or volatile,
 * so reading takes no lock.
 */
public final class Statistics implements PoolListener {
    /** The two distributions. A wait that cannot be known is never recorded. */
    record Timing(Histogram waits, Histogram runs) {}

    /** A periodic task whose failure ended its series. The failure is kept as text, which holds nothing else alive. */
    record Death(String task, String failure) {}

    private static final int DEATHS_KEPT = 8;
    private static final long[] NOTHING_TIMED = {};

    /** Tells snapshots of this pool from others, without keeping the pool in memory. */
    private final Object identity = new Object();

    private final long created;
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final AtomicLong expired = new AtomicLong();
    private final AtomicLong overran = new AtomicLong();
    private final @Nullable String name;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final WorkQueue queue;
    private final Function<PoolFigures, PoolStats> snapshots;

    private volatile @Nullable Timing timing;

    /**
     * Kept while timing is off, so that counts only grow and an earlier snapshot can be subtracted from any later one.
     */
    private volatile @Nullable Timing timingSoFar;

    private volatile List<Death> latestDeaths = List.of();

    public Statistics(
            @Nullable String name,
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

    public PoolStats snapshot() {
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
    public void taskFailed() {
        failed.incrementAndGet();
    }

    @Override
    public void taskRejected(Runnable task, Verdict reason) {
        rejected.incrementAndGet();
    }

    @Override
    public void seriesEnded(String task, Throwable failure) {
        StackTraceElement[] stack = failure.getStackTrace();
        remember(new Death(task, failure + (stack.length == 0 ? "" : " at " + stack[0])));
    }

    private synchronized void remember(Death death) {
        Stream<Death> kept = latestDeaths.stream().skip(latestDeaths.size() < DEATHS_KEPT ? 0 : 1);
        latestDeaths = Stream.concat(kept, Stream.of(death)).toList();
    }

    List<Death> latestDeaths() {
        return latestDeaths;
    }
}
