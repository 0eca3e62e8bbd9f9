package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import io.micrometer.core.instrument.Clock;
import java.lang.ref.WeakReference;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** A pool, held weakly, and what one registry's meters remember of it between readings. */
final class BoundPool {
    private final WeakReference<HeddlePool> pool;
    private final RecentInterval recent;
    private final TimerTotals runs = new TimerTotals(Timing.RUN);
    private final TimerTotals waits = new TimerTotals(Timing.WAIT);

    BoundPool(HeddlePool pool, Clock clock) {
        this.pool = new WeakReference<>(pool);
        recent = new RecentInterval(pool.stats(), clock);
    }

    /** Returns null once the pool has been collected. */
    @Nullable
    HeddlePool pool() {
        return pool.get();
    }

    /** Returns NaN once the pool has been collected. */
    double read(ToDoubleBiFunction<BoundPool, HeddlePool> figure) {
        HeddlePool current = pool();
        return current == null ? Double.NaN : figure.applyAsDouble(this, current);
    }

    boolean isLive() {
        HeddlePool current = pool();
        return current != null && !current.isShutdown();
    }

    RecentInterval recent() {
        return recent;
    }

    TimerTotals totals(Timing timing) {
        return timing == Timing.RUN ? runs : waits;
    }
}
