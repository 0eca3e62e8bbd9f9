package io.heddle;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pool records about itself beyond its workers' own counts. Its size does not depend on the number of threads or
 * tasks. Workers write here only for a failure or a sample, so they seldom meet. Reading takes no lock.
 */
final class Meters {
    /** The two distributions. A wait that cannot be known is never recorded. */
    record Timing(Histogram waits, Histogram runs) {}

    /** A periodic task whose failure ended its series. The failure is kept as text, which holds nothing else alive. */
    record Death(String task, String failure) {}

    private static final int DEATHS_KEPT = 8;

    final AtomicLong failed = new AtomicLong();
    final AtomicLong rejected = new AtomicLong();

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
        ArrivalTimes arrivalTimes = arrivalTimes();
        if (arrivalTimes != null) {
            arrivalTimes.recordIn(current == null ? null : current.waits());
        }
    }

    /** Tells whether the queue notes when tasks arrive. */
    boolean knowsWaits() {
        return arrivalTimes() != null;
    }

    private @Nullable ArrivalTimes arrivalTimes() {
        if (queue instanceof HeddleQueue<Runnable> own) {
            return own.arrivalTimes();
        }
        return queue instanceof HandOffQueue handOff ? handOff.arrivalTimes() : null;
    }

    void periodicTaskDied(String task, Throwable failure) {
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
