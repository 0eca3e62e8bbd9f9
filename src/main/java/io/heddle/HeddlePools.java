package io.heddle;

import io.heddle.internal.diagnosis.PoolRegistry;
import io.heddle.internal.monitor.PoolMonitor;
import io.heddle.internal.monitor.PoolReport;
import io.heddle.internal.pool.PoolParts;
import io.heddle.internal.util.Arguments;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Every pool of this JVM in one place: those from the builders, the constructors and {@link HeddleExecutors}. */
public final class HeddlePools {
    private HeddlePools() {}

    /**
     * Lists the pools that have not terminated. Being listed keeps no pool alive. The pools behind {@link
     * HeddleExecutors#newSingleThreadExecutor()} and {@link HeddleExecutors#newSingleThreadScheduledExecutor()} are there
     * too, and throw {@link UnsupportedOperationException} from every method that would reconfigure them.
     *
     * <p>A pool is listed once Heddle's constructor has run, which may be before that of a subclass has.
     *
     * @return an immutable list of the pools themselves, the oldest first
     */
    public static List<HeddlePool> all() {
        return PoolRegistry.all().stream().map(member -> member.pool).toList();
    }

    /**
     * Does what {@link HeddlePool#diagnose()} does, for many pools in the time that one takes.
     *
     * @param pools the pools, such as {@link #all}
     * @return an immutable map from each pool, by identity, to its findings
     * @throws IllegalArgumentException if one is not a pool itself, but a proxy or the like
     */
    public static Map<HeddlePool, List<Finding>> diagnose(Collection<? extends HeddlePool> pools) {
        List<HeddlePool> list = List.copyOf(Arguments.notNull(pools, "pools"));
        List<List<Finding>> findings = PoolMonitor.diagnose(monitorsOf(list));
        var byPool = new IdentityHashMap<HeddlePool, List<Finding>>();
        for (int index = 0; index < list.size(); index++) {
            byPool.put(list.get(index), findings.get(index));
        }
        return Collections.unmodifiableMap(byPool);
    }

    /**
     * Describes every pool, with its statistics and its findings. It takes about 200 ms if tasks are waiting anywhere. Under
     * Heddle's Java agent it also has the totals of the pools that have ended.
     *
     * @return text for people, which has the pools with findings first, and each finding with its kind
     */
    public static String report() {
        List<PoolMonitor> monitors = monitorsOf(all());
        List<List<Finding>> findings = PoolMonitor.diagnose(monitors);
        return PoolReport.of(monitors.stream().map(PoolMonitor::stats).toList(), findings)
                + PoolRegistry.reportOfEnded();
    }

    private static List<PoolMonitor> monitorsOf(List<HeddlePool> pools) {
        return pools.stream().map(pool -> partsOf(pool).monitor).toList();
    }

    private static PoolParts partsOf(HeddlePool pool) {
        if (pool instanceof HeddleExecutor plain) {
            return plain.parts();
        }
        if (pool instanceof HeddleScheduledExecutor scheduler) {
            return scheduler.parts();
        }
        throw new IllegalArgumentException(
                "pools must be Heddle's own, but one is a " + pool.getClass().getName());
    }
}
