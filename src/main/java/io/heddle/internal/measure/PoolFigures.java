package io.heddle.internal.measure;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a pool's figures, from which its public statistics are made.
 *
 * @param source the same object in every reading of one pool, which does not keep the pool in memory
 * @param waits the {@link Histogram} of waits in the queue
 * @param runs the {@link Histogram} of run times
 * @param timed whether timing is on; the histograms keep their counts while it is off
 */
@SuppressWarnings("ArrayRecordComponent") // Each array is a fresh copy, and readings are never compared.
public record PoolFigures(
        Object source,
        String name,
        Levels levels,
        Counts counts,
        long[] waits,
        long[] runs,
        boolean timed,
        List<TenantFigures> tenants) {
    /** What the pool is like at one moment. {@code oldestWaitNanos} is negative if no task is known to wait. */
    public record Levels(
            int core,
            int maximum,
            int threads,
            int active,
            int largest,
            int queueSize,
            int queueCapacity,
            long oldestWaitNanos,
            @Nullable SizeChoice choice) {}

    /** What has accumulated over some time. */
    public record Counts(long nanos, long completed, long failed, long rejected, long expired, long overran) {
        /** The figures are read one after another, so a difference could otherwise be slightly negative. */
        public Counts minus(Counts earlier) {
            return new Counts(
                    nanos - earlier.nanos,
                    Math.max(completed - earlier.completed, 0),
                    Math.max(failed - earlier.failed, 0),
                    Math.max(rejected - earlier.rejected, 0),
                    Math.max(expired - earlier.expired, 0),
                    Math.max(overran - earlier.overran, 0));
        }
    }

    /** Returns what happened since an earlier reading, with this one's levels. */
    public PoolFigures minus(PoolFigures earlier) {
        Map<Long, TenantFigures> before =
                earlier.tenants.stream().collect(Collectors.toMap(TenantFigures::number, tenant -> tenant));
        return new PoolFigures(
                source,
                name,
                levels,
                counts.minus(earlier.counts),
                Histogram.difference(waits, earlier.waits),
                Histogram.difference(runs, earlier.runs),
                timed,
                tenants.stream()
                        .map(tenant -> {
                            TenantFigures start = before.get(tenant.number());
                            return start == null ? tenant : tenant.minus(start);
                        })
                        .toList());
    }
}
