package io.heddle;

import io.heddle.internal.measure.Histogram;
import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.pool.PoolParts;
import io.heddle.internal.pool.SchedulerParts;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.Scheduler;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;

/** Lets the tests of internal packages reach what the public classes keep to their own package. */
public final class Internals {
    private Internals() {}

    public static PoolParts partsOf(HeddleExecutor pool) {
        return pool.parts();
    }

    public static PoolStats statsOf(PoolFigures figures) {
        return PoolStats.FACTORY.apply(figures);
    }

    public static Optional<Distribution> distributionOf(Histogram histogram) {
        return Distribution.of(histogram.snapshot());
    }

    public static HeddleScheduledExecutor build(HeddleScheduledExecutorBuilder builder, Parker clock) {
        return builder.build(clock);
    }

    /** A scheduler that is as the constructors' are, but on the given clock. */
    public static HeddleScheduledExecutor newScheduler(int core, ThreadFactory threads, Parker clock) {
        return new HeddleScheduledExecutor(
                Scheduler.limitsFor(core),
                threads,
                new ThreadPoolExecutor.AbortPolicy(),
                SchedulerParts.Settings.dropIn(clock));
    }

    /** Likewise, to be subclassed. */
    public static class SchedulerOnClock extends HeddleScheduledExecutor {
        public SchedulerOnClock(int core, ThreadFactory threads, Parker clock) {
            super(Scheduler.limitsFor(core), threads, new AbortPolicy(), SchedulerParts.Settings.dropIn(clock));
        }
    }
}
