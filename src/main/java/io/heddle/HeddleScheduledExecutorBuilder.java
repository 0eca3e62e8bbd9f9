package io.heddle;

import io.heddle.internal.engine.ExplainingPolicy;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.pool.BuilderProfile;
import io.heddle.internal.pool.SchedulerParts;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.RepeatPolicy;
import io.heddle.internal.util.Arguments;
import java.util.concurrent.TimeUnit;

/**
 * Builds a {@link HeddleScheduledExecutor} that is named, removes cancelled timers at once, and is never silent. Get
 * one from {@link HeddleScheduledExecutor#builder}.
 */
public final class HeddleScheduledExecutorBuilder extends PoolBuilder<HeddleScheduledExecutorBuilder> {
    private int threads = PoolSizes.processors();
    private boolean skipsMissedTicks = true;
    private boolean continuesAfterFailure;

    HeddleScheduledExecutorBuilder(String name) {
        super(name);
    }

    @Override
    HeddleScheduledExecutorBuilder self() {
        return this;
    }

    /**
     * Gives the scheduler this many threads. The default is the number of processors.
     *
     * @param threads at least 1
     * @return this builder
     */
    public HeddleScheduledExecutorBuilder threads(int threads) {
        Arguments.atLeast(1, threads, "threads");
        give("threads");
        this.threads = threads;
        return this;
    }

    /**
     * Says what a fixed-rate task does about ticks that pass while it is late or running. By default it skips them and
     * runs at the next tick. Otherwise it runs once for each, back to back, as on the JDK's scheduler.
     *
     * @param skip whether to skip them
     * @return this builder
     */
    public HeddleScheduledExecutorBuilder skipMissedTicks(boolean skip) {
        give("skipMissedTicks");
        skipsMissedTicks = skip;
        return this;
    }

    /**
     * Lets a periodic task that throws an exception run again, after the failure is reported. An {@link Error} still
     * ends the series.
     *
     * @return this builder
     */
    public HeddleScheduledExecutorBuilder continueAfterFailure() {
        give("continueAfterFailure");
        continuesAfterFailure = true;
        return this;
    }

    /**
     * Builds the scheduler. No thread starts until there is a task. Unless there is a {@link #threadFactory}, the
     * threads get the context class loader of the thread that calls this.
     *
     * @return the scheduler
     */
    public HeddleScheduledExecutor build() {
        return build(Parker.system);
    }

    HeddleScheduledExecutor build(Parker parker) {
        var settings = new SchedulerParts.Settings(
                new BuilderProfile.ForScheduler(settings()),
                new RepeatPolicy(skipsMissedTicks, continuesAfterFailure),
                true,
                parker);
        Limits limits = Limits.of(threads, Integer.MAX_VALUE, DEFAULT_KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
        var scheduler = new HeddleScheduledExecutor(limits, newThreadFactory(), new ExplainingPolicy(), settings);

        if (usesJmx()) {
            scheduler.parts().publish();
        }
        return scheduler;
    }
}
