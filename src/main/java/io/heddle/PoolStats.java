package io.heddle;

import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.measure.SizeChoice;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * An immutable snapshot of a pool, from {@link HeddlePool#stats}. Counts and distributions cover the pool's life so
 * far, or an interval after {@link #minus}. The figures are read one after another, so they are exact when the pool is
 * at rest and may disagree slightly while it is not.
 */
public final class PoolStats {

    /** How the monitor, which is in another package, makes a snapshot. */
    @SuppressWarnings("UnnecessaryAnonymousClass") // A JVM's first lambda takes longer than making a pool.
    static final Function<PoolFigures, PoolStats> FACTORY = new Function<>() {
        @Override
        public PoolStats apply(PoolFigures figures) {
            return new PoolStats(figures, false);
        }
    };

    private static final int TENANTS_IN_TABLE = 5;

    private final PoolFigures figures;
    private final boolean isInterval;

    private PoolStats(PoolFigures figures, boolean isInterval) {
        this.figures = figures;
        this.isInterval = isInterval;
    }

    /** {@return the name that the pool's builder was given, or else the place that created it} It is never absent. */
    public Optional<String> name() {
        return Optional.of(figures.name());
    }

    /** {@return how many threads the pool has} */
    public int threads() {
        return figures.levels().threads();
    }

    /** {@return how many threads are running a task} */
    public int activeThreads() {
        return figures.levels().active();
    }

    /** {@return the most threads that the pool has had at once} */
    public int largestThreads() {
        return figures.levels().largest();
    }

    /** {@return the core size} */
    public int coreThreads() {
        return figures.levels().core();
    }

    /** {@return the maximum size} */
    public int maxThreads() {
        return figures.levels().maximum();
    }

    /** {@return the size that a pool which sizes itself has chosen; it tries others briefly, and starts threads only as they are needed} */
    public OptionalInt chosenThreads() {
        SizeChoice choice = figures.levels().choice();
        return choice == null ? OptionalInt.empty() : OptionalInt.of(choice.size());
    }

    /** {@return a sentence, for people, that says why a pool which sizes itself has chosen that size} */
    public Optional<String> sizingReason() {
        return Optional.ofNullable(figures.levels().choice()).map(SizeChoice::reason);
    }

    /** {@return how many tasks are queued; for a scheduler, due or not} */
    public int queueSize() {
        return figures.levels().queueSize();
    }

    /** {@return how many tasks the queue can hold, or <code>Integer.MAX_VALUE</code> if it has no bound} */
    public int queueCapacity() {
        return figures.levels().queueCapacity();
    }

    /**
     * {@return how long the oldest queued task has waited; for a scheduler, how late the first timer is} Unlike {@link
     * #queueWait} it keeps rising while a pool hangs, and needs no timing. It is absent if no task waits, and if the queue
     * is not Heddle's. Just after a flood of tiny tasks, it may be too short.
     */
    public Optional<Duration> oldestWait() {
        long nanos = figures.levels().oldestWaitNanos();
        return nanos < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(nanos));
    }

    /** {@return how many tasks workers have finished with, including those that failed or had been cancelled} */
    public long completed() {
        return figures.counts().completed();
    }

    /** {@return how many of the completed tasks threw, inside a future or not} */
    public long failed() {
        return figures.counts().failed();
    }

    /**
     * {@return how many tasks went to the rejection handler} One that {@link Rejections#blockFor} got admitted does not
     * count.
     */
    public long rejected() {
        return figures.counts().rejected();
    }

    /** {@return how many tasks never ran, because their deadline passed while they were queued} */
    public long expired() {
        return figures.counts().expired();
    }

    /** {@return how many tasks were interrupted, because their deadline passed while they were running} */
    public long overran() {
        return figures.counts().overran();
    }

    /**
     * {@return how long tasks waited in the queue; for a scheduler, how late they started} It is absent while timing is
     * off, if no task has been timed, and if the queue is not Heddle's.
     */
    public Optional<Distribution> queueWait() {
        return figures.timed() ? Distribution.of(figures.waits()) : Optional.empty();
    }

    /** {@return how long tasks ran, with their hooks} It is absent while timing is off, and if no task has been timed. */
    public Optional<Distribution> runTime() {
        return figures.timed() ? Distribution.of(figures.runs()) : Optional.empty();
    }

    /**
     * {@return the figures of each {@linkplain Lane#tenant tenant}, the busiest first} There are 512 at most. The pool
     * remembers the tenants that have tasks, those that its builder named, and 256 others, favouring those that have used
     * it most. The counts of one that it has forgotten start again from zero.
     */
    public List<TenantStats> tenants() {
        return figures.tenants().stream()
                .map(tenant -> new TenantStats(
                        tenant.name(),
                        tenant.queued(),
                        tenant.running(),
                        tenant.completed(),
                        tenant.rejected(),
                        durationOf(tenant.workerNanos()),
                        durationOf(tenant.waitNanos())))
                .toList();
    }

    private static Duration durationOf(double nanos) {
        return Duration.ofSeconds((long) (nanos / 1e9), (long) (nanos % 1e9));
    }

    /** {@return the time that the counts cover} */
    public Duration elapsed() {
        return Duration.ofNanos(figures.counts().nanos());
    }

    /**
     * Returns what happened between an earlier snapshot and this one. Threads and queue are as in this one.
     *
     * @param earlier a snapshot of the same pool
     * @return the counts and distributions of the interval
     * @throws IllegalArgumentException if {@code earlier} is of another pool or is later, or either is an interval
     */
    public PoolStats minus(PoolStats earlier) {
        if (Arguments.notNull(earlier, "earlier").figures.source() != figures.source()) {
            throw new IllegalArgumentException("earlier must be a snapshot of the same pool");
        }
        if (isInterval || earlier.isInterval) {
            throw new IllegalArgumentException("Only snapshots subtract, and one of these is already an interval");
        }
        long nanos = figures.counts().nanos() - earlier.figures.counts().nanos();
        if (nanos < 0) {
            throw new IllegalArgumentException("earlier must not be later, but is by " + Text.duration(-nanos));
        }
        return new PoolStats(figures.minus(earlier.figures), true);
    }

    /** {@return a table of several lines, for people} */
    @Override
    public String toString() {
        return String.join(
                System.lineSeparator(),
                Text.title(figures.name()) + ", covering " + Text.duration(elapsed()),
                row(
                                "threads",
                                threads() + " (" + activeThreads() + " active, largest " + largestThreads() + ", core "
                                        + coreThreads() + Text.bound("max", maxThreads()) + ")")
                        + sizingRow(),
                row(
                        "queue",
                        queueSize()
                                + (queueCapacity() == Integer.MAX_VALUE ? " (no bound)" : " of " + queueCapacity())
                                + oldestWait()
                                        .map(wait -> ", the oldest for " + Text.duration(wait))
                                        .orElse("")),
                row(
                        "tasks",
                        completed() + " completed, " + failed() + " failed, " + rejected() + " rejected"
                                + missedDeadlines()),
                row("", columns("p50", "p90", "p99", "max")),
                row("queue wait", columns(queueWait())),
                row("run time", columns(runTime())) + tenantRows());
    }

    private String tenantRows() {
        return tenants().stream()
                .limit(TENANTS_IN_TABLE)
                .map(tenant -> System.lineSeparator()
                        + row(
                                "tenant",
                                Text.quote(tenant.name()) + ": " + tenant.queued() + " queued, " + tenant.running()
                                        + " running, " + tenant.completed() + " completed in "
                                        + Text.duration(tenant.workerTime()) + ", " + tenant.rejected() + " rejected"))
                .collect(Collectors.joining());
    }

    private String sizingRow() {
        SizeChoice choice = figures.levels().choice();
        return choice == null
                ? ""
                : System.lineSeparator() + row("chosen size", choice.size() + ". " + choice.reason());
    }

    private String missedDeadlines() {
        return expired() + overran() == 0 ? "" : ", " + expired() + " expired, " + overran() + " overran";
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
