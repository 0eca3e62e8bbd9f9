package io.heddle.micrometer.internal;

import io.heddle.Distribution;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The count and total of one of a pool's distributions. A pool hides those while its timing is off, and a monitoring
 * system would take a fall for a restart, so the last that was seen stands in.
 */
final class TimerTotals {
    private final Timing timing;
    private @Nullable Distribution latest;

    TimerTotals(Timing timing) {
        this.timing = timing;
    }

    synchronized long count(HeddlePool pool) {
        return latestAfter(pool.stats()).map(Distribution::count).orElse(0L);
    }

    synchronized double nanos(HeddlePool pool) {
        PoolStats stats = pool.stats();
        return latestAfter(stats).map(known -> nanosOf(known.total())).orElse(stats.completed() == 0 ? 0 : Double.NaN);
    }

    private Optional<Distribution> latestAfter(PoolStats stats) {
        timing.of(stats).ifPresent(known -> latest = known);
        return Optional.ofNullable(latest);
    }

    /** The waits in a long queue can add up to more nanoseconds than a long holds. */
    private static double nanosOf(Duration total) {
        return total.toSeconds() * 1e9 + total.toNanosPart();
    }
}
