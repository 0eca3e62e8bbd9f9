package io.heddle.micrometer;

import io.heddle.Distribution;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** One gauge's value: a percentile of a recent distribution in nanoseconds, or NaN if that is not known. */
final class RecentPercentile implements ToDoubleFunction<HeddlePool> {
    private final RecentInterval recent;
    private final Function<PoolStats, Optional<Distribution>> distribution;
    private final double percentile;

    RecentPercentile(
            RecentInterval recent, Function<PoolStats, Optional<Distribution>> distribution, double percentile) {
        this.recent = recent;
        this.distribution = distribution;
        this.percentile = percentile;
    }

    @Override
    public double applyAsDouble(HeddlePool pool) {
        return distribution
                .apply(recent.read(pool, this))
                .map(known -> (double) known.percentile(percentile).toNanos())
                .orElse(Double.NaN);
    }
}
