package io.heddle;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pool records about itself beyond its workers' own counts. Its size does not depend on the number of threads or
 * tasks. Workers write here only for a failure or a sample, so they seldom meet. Reading takes no lock.
 */
final class Meters {
    /** The two distributions. A wait that cannot be known is never recorded. */
    record Timing(Histogram waits, Histogram runs) {}

    /** A periodic task whose failure ended its series. */
    record Death(String task, Throwable failure) {}

    private static final int DEATHS_KEPT = 8;

    final LongAdder failed = new LongAdder();
    final LongAdder rejected = new LongAdder();

    private final BlockingQueue<Runnable> queue;
    private volatile @Nullable Timing timing;

    /** Kept while timing is off, so that the distributions only ever grow and snapshots always subtract. */
    private volatile @Nullable Timing timingSoFar;

    private volatile List<Death> latestDeaths = List.of();

    Meters(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    /** Returns null while timing is off. */
    @Nullable
    Timing timing() {
        return timing;
    }

    @Nullable
    Timing timingSoFar() {
        return timingSoFar;
    }

    synchronized void setTiming(boolean on) {
        if (on && timingSoFar == null) {
            timingSoFar = new Timing(new Histogram(), new Histogram());
        }
        Timing current = on ? timingSoFar : null;
        timing = current;
        if (queue instanceof HeddleQueue<Runnable> own) {
            own.arrivalTimes().recordIn(current == null ? null : current.waits());
        }
    }

    synchronized void periodicTaskDied(String task, Throwable failure) {
        Stream<Death> kept = latestDeaths.stream().skip(latestDeaths.size() < DEATHS_KEPT ? 0 : 1);
        latestDeaths = Stream.concat(kept, Stream.of(new Death(task, failure))).toList();
    }

    List<Death> latestDeaths() {
        return latestDeaths;
    }
}
