package io.heddle.micrometer.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.Finding;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.ToDoubleFunction;

/** Registers a group of meters that read one source. None of their functions may capture a pool or the registry. */
final class MeterGroup {
    static final String OWN_PREFIX = "heddle.executor";

    /** The values of the tag {@code phi}, as Micrometer writes them for percentiles of its own. */
    private static final List<String> QUANTILES = List.of("0.5", "0.9", "0.99", "1");

    private final MeterRegistry registry;
    private final MeterSource source;
    private final Tags tags;
    private final List<Meter> meters = new ArrayList<>();

    MeterGroup(MeterRegistry registry, MeterSource source, Tags tags) {
        this.registry = registry;
        this.source = source;
        this.tags = tags;
    }

    /** Registers what Micrometer's {@code ExecutorServiceMetrics} has for a {@link ThreadPoolExecutor}. */
    void registerStandard(String prefix) {
        counter(
                prefix + ".completed",
                "Tasks that workers have finished with",
                pool -> executor(pool).getCompletedTaskCount());
        threads(prefix + ".active", "Threads that are running a task", ThreadPoolExecutor::getActiveCount);
        threads(prefix + ".pool.size", "Threads in the pool", ThreadPoolExecutor::getPoolSize);
        threads(prefix + ".pool.core", "The pool's core size", ThreadPoolExecutor::getCorePoolSize);
        threads(prefix + ".pool.max", "The pool's maximum size", ThreadPoolExecutor::getMaximumPoolSize);
        tasks(prefix + ".queued", "Tasks in the queue", PoolStats::queueSize);
        tasks(
                prefix + ".queue.remaining",
                "How many more tasks the queue has room for",
                stats -> Math.max(stats.queueCapacity() - stats.queueSize(), 0));
    }

    /** Registers what only a Heddle pool can tell. */
    void registerAdditional() {
        String prefix = OWN_PREFIX;
        counter(
                prefix + ".failed",
                "Completed tasks that threw",
                pool -> pool.stats().failed());
        counter(
                prefix + ".rejected",
                "Tasks that the pool refused",
                pool -> pool.stats().rejected());
        counter(
                prefix + ".expired",
                "Tasks whose deadline passed while they were queued",
                pool -> pool.stats().expired());
        counter(
                prefix + ".overran",
                "Tasks whose deadline passed while they were running",
                pool -> pool.stats().overran());
        gauge(
                prefix + ".pool.chosen",
                "The size that a self-sizing pool has chosen",
                BaseUnits.THREADS,
                MeterGroup::chosenThreads);
        meters.add(TimeGauge.builder(
                        prefix + ".oldest.wait",
                        source,
                        NANOSECONDS,
                        source.level((bound, pool) -> oldestWaitNanos(pool.stats()), Math::max))
                .description("How long the oldest queued task has waited")
                .tags(tags)
                .register(registry));
        timer(prefix, "How long tasks ran", Timing.RUN);
        timer(prefix + ".idle", "How long tasks waited to start", Timing.WAIT);
    }

    /** Registers a gauge for each kind of finding. */
    void registerFindings(LatestFindings findings) {
        for (Finding.Kind kind : Finding.Kind.values()) {
            meters.add(Gauge.builder(
                            OWN_PREFIX + ".findings",
                            source,
                            source.level((bound, pool) -> findings.has(bound, kind) ? 1 : 0, Double::sum))
                    .description("Pools that have a finding of this kind")
                    .tags(tags.and("kind", kind.name()))
                    .register(registry));
        }
    }

    List<Meter> meters() {
        return meters;
    }

    /** It is 0 if no task is known to wait, so that a chart has no gaps. */
    private static double oldestWaitNanos(PoolStats stats) {
        return stats.oldestWait().map(wait -> (double) wait.toNanos()).orElse(0.0);
    }

    /** A pool that does not size itself has the gauge too, since one that does may take over its meters. */
    private static double chosenThreads(HeddlePool pool) {
        OptionalInt chosen = pool.stats().chosenThreads();
        return chosen.isPresent() ? chosen.getAsInt() : Double.NaN;
    }

    private void counter(String name, String description, ToDoubleFunction<HeddlePool> count) {
        meters.add(FunctionCounter.builder(name, source, source.total((bound, pool) -> count.applyAsDouble(pool)))
                .description(description)
                .baseUnit(BaseUnits.TASKS)
                .tags(tags)
                .register(registry));
    }

    private void threads(String name, String description, ToDoubleFunction<ThreadPoolExecutor> level) {
        gauge(name, description, BaseUnits.THREADS, pool -> level.applyAsDouble(executor(pool)));
    }

    /** These go by a snapshot, because asking the queue itself can take a lock that tasks need. */
    private void tasks(String name, String description, ToDoubleFunction<PoolStats> level) {
        gauge(name, description, BaseUnits.TASKS, pool -> level.applyAsDouble(pool.stats()));
    }

    private void gauge(String name, String description, String unit, ToDoubleFunction<HeddlePool> level) {
        meters.add(Gauge.builder(name, source, source.level((bound, pool) -> level.applyAsDouble(pool), Double::sum))
                .description(description)
                .baseUnit(unit)
                .tags(tags)
                .register(registry));
    }

    private void timer(String name, String description, Timing timing) {
        var count = source.total((bound, pool) -> (double) bound.totals(timing).count(pool));
        var nanos = source.total((bound, pool) -> bound.totals(timing).nanos(pool));
        meters.add(FunctionTimer.builder(name, source, read -> (long) count.applyAsDouble(read), nanos, NANOSECONDS)
                .description(description)
                .tags(tags)
                .register(registry));
        for (String quantile : QUANTILES) {
            percentile(name + ".percentile", description + ", in the last minute or two", timing, quantile);
        }
    }

    private void percentile(String name, String description, Timing timing, String quantile) {
        double percentile = 100 * Double.parseDouble(quantile);
        var reader = new Object();
        var nanos = source.level(
                (bound, pool) -> timing.of(bound.recent().read(pool, reader))
                        .map(known -> (double) known.percentile(percentile).toNanos())
                        .orElse(Double.NaN),
                Math::max);
        meters.add(TimeGauge.builder(name, source, NANOSECONDS, nanos)
                .description(description)
                .tags(tags.and("phi", quantile))
                .register(registry));
    }

    /** Both kinds of pool are one, and its getters are cheaper than a snapshot. */
    private static ThreadPoolExecutor executor(HeddlePool pool) {
        return (ThreadPoolExecutor) pool;
    }
}
