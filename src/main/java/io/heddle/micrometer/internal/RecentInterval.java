package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a pool did lately. A reading sets a snapshot aside if none has been for a minute, and the interval starts at the
 * one before that. So it needs no thread, and readers do not take tasks away from each other.
 *
 * <p>The gauges of one scrape share one interval, which keeps their percentiles in order. Micrometer does not say when
 * a scrape begins, so the sign is that a gauge asks for the second time, or that a moment has passed.
 */
final class RecentInterval {
    private static final Duration STEP = Duration.ofMinutes(1);
    private static final Duration MOMENT = Duration.ofMillis(100);

    private final Clock clock;
    private final Set<Object> readers = new HashSet<>();

    /** Null while the interval starts at the pool's creation. */
    private @Nullable PoolStats start;

    private PoolStats nextStart;
    private long nextStartTime;
    private @Nullable PoolStats shared;
    private long sharedTime;

    RecentInterval(PoolStats now, Clock clock) {
        this.clock = clock;
        start = now.elapsed().compareTo(STEP) < 0 ? null : now;
        nextStart = now;
        nextStartTime = clock.monotonicTime();
    }

    synchronized PoolStats read(HeddlePool pool, Object reader) {
        long time = clock.monotonicTime();
        if (shared == null || readers.contains(reader) || time - sharedTime >= MOMENT.toNanos()) {
            shared = advanceTo(pool.stats(), time);
            sharedTime = time;
            readers.clear();
        }
        readers.add(reader);
        return shared;
    }

    private PoolStats advanceTo(PoolStats now, long time) {
        if (time - nextStartTime >= STEP.toNanos()) {
            start = nextStart;
            nextStart = now;
            nextStartTime = time;
        }
        return start == null ? now : now.minus(start);
    }
}
