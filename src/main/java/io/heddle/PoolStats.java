package io.heddle;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An immutable snapshot of a pool, from {@link HeddlePool#stats}. Counts and distributions cover the pool's life so
 * far, or an interval after {@link #minus}. The figures are read one after another, so they are exact when the pool is
 * at rest and may disagree slightly while it is not.
 */
public final class PoolStats {
    /** What the pool is like at one moment. */
    record Levels(Limits limits, int threads, int active, int largest, int queueSize, int queueCapacity) {}

    /** What accumulates. The distributions are kept even while they are hidden, for subtraction. */
    record Totals(
            long nanos,
            long completed,
            long failed,
            long rejected,
            Optional<Distribution> waits,
            Optional<Distribution> runs) {}

    private final Object source;
    private final @Nullable String name;
    private final Levels levels;
    private final Totals totals;
    private final boolean timed;
    private final boolean isInterval;

    PoolStats(Object source, @Nullable String name, Levels levels, Totals totals, boolean timed, boolean isInterval) {
        this.source = source;
        this.name = name;
        this.levels = levels;
        this.totals = totals;
        this.timed = timed;
        this.isInterval = isInterval;
    }

    /** {@return the pool's name, if it came from a builder} */
    public Optional<String> name() {
        return Optional.ofNullable(name);
    }

    /** {@return how many threads the pool has} */
    public int threads() {
        return levels.threads();
    }

    /** {@return how many threads are running a task} */
    public int activeThreads() {
        return levels.active();
    }

    /** {@return the most threads that the pool has had at once} */
    public int largestThreads() {
        return levels.largest();
    }

    /** {@return the core size} */
    public int coreThreads() {
        return levels.limits().core();
    }

    /** {@return the maximum size} */
    public int maxThreads() {
        return levels.limits().maximum();
    }

    /** {@return how many tasks are queued; for a scheduler, due or not} */
    public int queueSize() {
        return levels.queueSize();
    }

    /** {@return how many tasks the queue can hold, or <code>Integer.MAX_VALUE</code> if it has no bound} */
    public int queueCapacity() {
        return levels.queueCapacity();
    }

    /** {@return how many tasks workers have finished with, including those that failed or had been cancelled} */
    public long completed() {
        return totals.completed();
    }

    /** {@return how many of the completed tasks threw, inside a future or not} */
    public long failed() {
        return totals.failed();
    }

    /**
     * {@return how many tasks went to the rejection handler} One that {@link Rejections#blockFor} got admitted does not
     * count.
     */
    public long rejected() {
        return totals.rejected();
    }

    /**
     * {@return how long tasks waited in the queue; for a scheduler, how late they started} It is absent while timing is
     * off, if no task has been timed, and if the queue is not Heddle's.
     */
    public Optional<Distribution> queueWait() {
        return timed ? totals.waits() : Optional.empty();
    }

    /** {@return how long tasks ran, with their hooks} It is absent while timing is off, and if no task has been timed. */
    public Optional<Distribution> runTime() {
        return timed ? totals.runs() : Optional.empty();
    }

    /** {@return the time that the counts cover} */
    public Duration elapsed() {
        return Duration.ofNanos(totals.nanos());
    }

    /**
     * Returns what happened between an earlier snapshot and this one. Threads and queue are as in this one.
     *
     * @param earlier a snapshot of the same pool
     * @return the counts and distributions of the interval
     * @throws IllegalArgumentException if {@code earlier} is of another pool or is later, or either is an interval
     */
    public PoolStats minus(PoolStats earlier) {
        if (Arguments.notNull(earlier, "earlier").source != source) {
            throw new IllegalArgumentException("earlier must be a snapshot of the same pool");
        }
        if (isInterval || earlier.isInterval) {
            throw new IllegalArgumentException("Only snapshots subtract, and one of these is already an interval");
        }
        Totals before = earlier.totals;
        if (before.nanos() > totals.nanos()) {
            throw new IllegalArgumentException(
                    "earlier must not be later, but is by " + Text.duration(before.nanos() - totals.nanos()));
        }
        Totals interval = new Totals(
                totals.nanos() - before.nanos(),
                Math.max(totals.completed() - before.completed(), 0),
                Math.max(totals.failed() - before.failed(), 0),
                Math.max(totals.rejected() - before.rejected(), 0),
                difference(totals.waits(), before.waits()),
                difference(totals.runs(), before.runs()));
        return new PoolStats(source, name, levels, interval, timed, true);
    }

    private static Optional<Distribution> difference(Optional<Distribution> later, Optional<Distribution> earlier) {
        return earlier.isEmpty() ? later : later.flatMap(distribution -> distribution.minus(earlier.get()));
    }

    /** {@return a table of several lines, for people} */
    @Override
    public String toString() {
        return String.join(
                System.lineSeparator(),
                (name == null ? "Pool" : "Pool \"" + name + "\"") + ", covering " + Text.duration(elapsed()),
                row(
                        "threads",
                        threads() + " (" + activeThreads() + " active, largest " + largestThreads() + ", core "
                                + coreThreads() + Text.bound("max", maxThreads()) + ")"),
                row(
                        "queue",
                        queueSize()
                                + (queueCapacity() == Integer.MAX_VALUE ? " (no bound)" : " of " + queueCapacity())),
                row("tasks", completed() + " completed, " + failed() + " failed, " + rejected() + " rejected"),
                row("", columns("p50", "p90", "p99", "max")),
                row("queue wait", columns(queueWait())),
                row("run time", columns(runTime())));
    }

    private static String row(String label, String value) {
        return String.format(Locale.ROOT, "  %-12s%s", label, value).stripTrailing();
    }

    private static String columns(Optional<Distribution> distribution) {
        return distribution
                .map(known -> columns(
                        Text.duration(known.percentile(50)),
                        Text.duration(known.percentile(90)),
                        Text.duration(known.percentile(99)),
                        Text.duration(known.percentile(100))))
                .orElse("not known");
    }

    private static String columns(String median, String high, String tail, String longest) {
        return String.format(Locale.ROOT, "%-10s%-10s%-10s%s", median, high, tail, longest);
    }
}
