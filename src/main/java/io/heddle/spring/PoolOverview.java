package io.heddle.spring;

import io.heddle.Distribution;
import io.heddle.Finding;
import io.heddle.HeddlePool;
import io.heddle.HeddlePools;
import io.heddle.PoolStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Describes every pool of the JVM as maps and lists, for the actuator. A pool that is a bean goes by the bean's name. */
final class PoolOverview {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final int MOST_POOLS_IN_HEALTH = 20;

    record Named(String name, HeddlePool pool) {}

    private final ConfigurableListableBeanFactory beans;

    PoolOverview(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Returns this application's beans first. It makes no bean that is lazy. */
    private List<Named> pools() {
        List<HeddlePool> all = HeddlePools.all();
        Set<HeddlePool> others = Collections.newSetFromMap(new IdentityHashMap<>());
        others.addAll(all);
        List<Named> pools = new ArrayList<>();
        for (String name : beans.getSingletonNames()) {
            HeddlePool pool = poolOf(beans.getSingleton(name));
            if (pool != null && others.remove(pool)) {
                pools.add(new Named(name, pool));
            }
        }
        all.stream()
                .filter(others::contains)
                .forEach(pool -> pools.add(new Named(pool.stats().name().orElseThrow(), pool)));
        return pools;
    }

    private static @Nullable HeddlePool poolOf(@Nullable Object bean) {
        if (bean instanceof HeddleTaskExecutor executor) {
            return executor.getThreadPoolExecutor();
        }
        if (bean instanceof HeddleTaskScheduler scheduler) {
            return scheduler.getScheduledThreadPoolExecutor();
        }
        // A proxy has the interface too.
        return bean instanceof HeddlePool pool && pool instanceof ThreadPoolExecutor ? pool : null;
    }

    Optional<Named> find(String name) {
        return pools().stream().filter(each -> each.name.equals(name)).findFirst();
    }

    List<Map<String, Object>> describeAll() {
        List<Named> pools = pools();
        Function<Named, List<Finding>> findings = diagnose(pools);
        return pools.stream().map(each -> describe(each, findings.apply(each))).toList();
    }

    private static Function<Named, List<Finding>> diagnose(List<Named> pools) {
        Map<HeddlePool, List<Finding>> findings =
                HeddlePools.diagnose(pools.stream().map(Named::pool).toList());
        return each -> findings.getOrDefault(each.pool, List.of());
    }

    /** Returns the details of the health indicator, which have no stacks. */
    Map<String, Object> health() {
        List<Named> pools = pools();
        Function<Named, List<Finding>> findings = diagnose(pools);
        Map<String, List<String>> byPool = new LinkedHashMap<>();
        for (Named each : pools) {
            if (!findings.apply(each).isEmpty() && byPool.size() < MOST_POOLS_IN_HEALTH) {
                byPool.putIfAbsent(
                        each.name,
                        findings.apply(each).stream()
                                .map(finding -> finding.kind() + ": " + finding.problem())
                                .distinct()
                                .toList());
            }
        }
        return Map.of("pools", pools.size(), "findings", byPool);
    }

    static Map<String, Object> describe(Named named, List<Finding> findings) {
        PoolStats stats = named.pool.stats();
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("name", named.name);
        figures.put("threads", stats.threads());
        figures.put("activeThreads", stats.activeThreads());
        figures.put("largestThreads", stats.largestThreads());
        figures.put("coreThreads", stats.coreThreads());
        figures.put("maxThreads", stats.maxThreads());
        stats.chosenThreads().ifPresent(chosen -> figures.put("chosenThreads", chosen));
        stats.sizingReason().ifPresent(reason -> figures.put("sizingReason", reason));
        figures.put("queueSize", stats.queueSize());
        figures.put("queueCapacity", stats.queueCapacity());
        stats.oldestWait().ifPresent(wait -> figures.put("oldestWaitMillis", millis(wait)));
        figures.put("completed", stats.completed());
        figures.put("failed", stats.failed());
        figures.put("rejected", stats.rejected());
        figures.put("expired", stats.expired());
        figures.put("overran", stats.overran());
        stats.queueWait().ifPresent(waits -> figures.put("queueWaitMillis", percentiles(waits)));
        stats.runTime().ifPresent(runs -> figures.put("runTimeMillis", percentiles(runs)));
        figures.put("findings", findings.stream().map(PoolOverview::describe).toList());
        return figures;
    }

    private static Map<String, Object> describe(Finding finding) {
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("kind", finding.kind().name());
        parts.put("problem", finding.problem());
        parts.put("evidence", finding.evidence());
        parts.put("advice", finding.advice());
        return parts;
    }

    private static Map<String, Double> percentiles(Distribution times) {
        Map<String, Double> millis = new LinkedHashMap<>();
        IntStream.of(50, 90, 99, 100)
                .forEach(percentile -> millis.put("p" + percentile, millis(times.percentile(percentile))));
        return millis;
    }

    private static double millis(Duration duration) {
        return duration.toNanos() / NANOS_PER_MILLI;
    }
}
