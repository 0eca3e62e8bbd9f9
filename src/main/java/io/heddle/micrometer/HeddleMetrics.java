package io.heddle.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.Distribution;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Publishes a pool's statistics to Micrometer, without wrapping the pool or its tasks.
 *
 * <pre>{@code
 * new HeddleMetrics(pool).bindTo(registry);
 * }</pre>
 *
 * <p>Use it in place of Micrometer's {@code ExecutorServiceMetrics}, whose names, units and {@code name} tag it keeps.
 * Other pools in the same registry can go on using that.
 *
 * <table>
 *   <caption>The meters</caption>
 *   <tr><th>Name<th>Type<th>Meaning
 *   <tr><td>{@code executor.completed}<td>counter<td>Tasks that workers have finished with
 *   <tr><td>{@code executor.failed}<td>counter<td>Those of them that threw, inside a future or not
 *   <tr><td>{@code executor.rejected}<td>counter<td>Tasks that went to the rejection handler
 *   <tr><td>{@code executor.active}<td>gauge<td>Threads that are running a task
 *   <tr><td>{@code executor.pool.size}<td>gauge<td>Threads
 *   <tr><td>{@code executor.pool.core}<td>gauge<td>The core size
 *   <tr><td>{@code executor.pool.max}<td>gauge<td>The maximum size
 *   <tr><td>{@code executor.queued}<td>gauge<td>Tasks in the queue
 *   <tr><td>{@code executor.queue.remaining}<td>gauge<td>Room left in the queue
 *   <tr><td>{@code executor}<td>timer<td>Count and total of {@linkplain PoolStats#runTime run times}
 *   <tr><td>{@code executor.idle}<td>timer<td>Count and total of {@linkplain PoolStats#queueWait waits}
 *   <tr><td>{@code executor.percentile}<td>time gauge<td>Recent run times
 *   <tr><td>{@code executor.idle.percentile}<td>time gauge<td>Recent waits
 * </table>
 *
 * <p>The timers cover only tasks that were timed. Binding does not {@linkplain HeddlePool#setTiming turn timing on},
 * but that can be done at any time. A timer stands still while timing is off, and its total is NaN if tasks have run
 * and none is known to have been timed. Being {@link FunctionTimer}s, they have no maximum and no histogram.
 * Prometheus allows a name only one type, so its registry cannot hold them together with another pool's timers of the
 * same names if those are configured to publish histogram buckets.
 *
 * <p>The percentiles have the tag {@code phi}, which is 0.5, 0.9, 0.99 or, for the longest, 1. They cover the last
 * minute or two, or the time since the previous reading if that is longer. They are NaN while timing is off, and if no
 * task was timed in that interval.
 *
 * <p>The meters refer to the pool weakly, and do not need this binder once they are bound.
 */
@SuppressWarnings("exports") // Whoever uses this class reads Micrometer's module already.
public final class HeddleMetrics implements MeterBinder {
    /** The values of the tag {@code phi}, as Micrometer writes them for percentiles of its own. */
    private static final List<String> QUANTILES = List.of("0.5", "0.9", "0.99", "1");

    private final HeddlePool pool;
    private final Tags tags;

    /**
     * Makes a binder for a pool from a builder, under the name that the builder was given.
     *
     * @param pool the pool
     * @throws IllegalArgumentException if the pool has no name
     */
    public HeddleMetrics(HeddlePool pool) {
        this(pool, nameOf(pool));
    }

    /**
     * Makes a binder for any pool.
     *
     * @param pool the pool
     * @param name the value of the tag {@code name}
     * @throws IllegalArgumentException if the name is blank
     */
    public HeddleMetrics(HeddlePool pool, String name) {
        this(pool, name, Tags.empty());
    }

    /**
     * Makes a binder whose meters have further tags. Of two pools with the same name and tags, a registry shows only
     * the first.
     *
     * @param pool the pool
     * @param name the value of the tag {@code name}, which replaces any in {@code tags}
     * @param tags the further tags
     * @throws IllegalArgumentException if the name is blank
     */
    public HeddleMetrics(HeddlePool pool, String name, Iterable<Tag> tags) {
        this.pool = requireNonNull(pool, "pool must not be null");
        if (requireNonNull(name, "name must not be null").isBlank()) {
            throw new IllegalArgumentException("name must not be blank, but is \"" + name + "\"");
        }
        this.tags = Tags.of(requireNonNull(tags, "tags must not be null")).and("name", name);
    }

    private static String nameOf(HeddlePool pool) {
        return requireNonNull(pool, "pool must not be null")
                .stats()
                .name()
                .orElseThrow(() -> new IllegalArgumentException(
                        "pool has no name, since it is not from a builder: use new HeddleMetrics(pool, name)"));
    }

    /**
     * Registers the meters. A binder can be bound to any number of registries.
     *
     * @param registry the registry
     */
    @Override
    public void bindTo(MeterRegistry registry) {
        // A meter holds its function strongly, so none of the functions below may capture the pool or this binder.
        requireNonNull(registry, "registry must not be null");
        bindCounts(registry);
        bindThreads(registry);
        bindQueue(registry);
        var recent = new RecentInterval(pool.stats(), registry.config().clock());
        bindTiming(registry, "executor", "How long tasks ran", PoolStats::runTime, recent);
        bindTiming(registry, "executor.idle", "How long tasks waited to start", PoolStats::queueWait, recent);
    }

    private void bindCounts(MeterRegistry registry) {
        counter(
                registry,
                "executor.completed",
                "Tasks that workers have finished with",
                source -> executor(source).getCompletedTaskCount());
        counter(
                registry,
                "executor.failed",
                "Completed tasks that threw",
                source -> source.stats().failed());
        counter(
                registry,
                "executor.rejected",
                "Tasks that the pool refused",
                source -> source.stats().rejected());
    }

    private void bindThreads(MeterRegistry registry) {
        threads(registry, "executor.active", "Threads that are running a task", ThreadPoolExecutor::getActiveCount);
        threads(registry, "executor.pool.size", "Threads in the pool", ThreadPoolExecutor::getPoolSize);
        threads(registry, "executor.pool.core", "The pool's core size", ThreadPoolExecutor::getCorePoolSize);
        threads(registry, "executor.pool.max", "The pool's maximum size", ThreadPoolExecutor::getMaximumPoolSize);
    }

    /** These go by a snapshot, because asking the queue itself can take a lock that tasks need. */
    private void bindQueue(MeterRegistry registry) {
        tasks(registry, "executor.queued", "Tasks in the queue", PoolStats::queueSize);
        tasks(
                registry,
                "executor.queue.remaining",
                "How many more tasks the queue has room for",
                stats -> Math.max(stats.queueCapacity() - stats.queueSize(), 0));
    }

    private void bindTiming(
            MeterRegistry registry,
            String name,
            String description,
            Function<PoolStats, Optional<Distribution>> distribution,
            RecentInterval recent) {
        var totals = new TimerTotals(distribution);
        FunctionTimer.builder(name, pool, totals::count, totals::nanos, NANOSECONDS)
                .description(description)
                .tags(tags)
                .register(registry);
        for (String quantile : QUANTILES) {
            TimeGauge.builder(
                            name + ".percentile",
                            pool,
                            NANOSECONDS,
                            new RecentPercentile(recent, distribution, 100 * Double.parseDouble(quantile)))
                    .description(description + ", in the last minute or two")
                    .tags(tags.and("phi", quantile))
                    .register(registry);
        }
    }

    private void counter(MeterRegistry registry, String name, String description, ToDoubleFunction<HeddlePool> count) {
        FunctionCounter.builder(name, pool, count)
                .description(description)
                .baseUnit(BaseUnits.TASKS)
                .tags(tags)
                .register(registry);
    }

    private void threads(
            MeterRegistry registry, String name, String description, ToDoubleFunction<ThreadPoolExecutor> level) {
        Gauge.builder(name, executor(pool), level)
                .description(description)
                .baseUnit(BaseUnits.THREADS)
                .tags(tags)
                .register(registry);
    }

    private void tasks(MeterRegistry registry, String name, String description, ToDoubleFunction<PoolStats> level) {
        Gauge.builder(name, pool, source -> level.applyAsDouble(source.stats()))
                .description(description)
                .baseUnit(BaseUnits.TASKS)
                .tags(tags)
                .register(registry);
    }

    /** Both kinds of pool are one, and its getters are cheaper than a snapshot. */
    private static ThreadPoolExecutor executor(HeddlePool pool) {
        return (ThreadPoolExecutor) pool;
    }
}
