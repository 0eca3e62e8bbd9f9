package io.heddle.internal.selfsizing;

import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.measure.SizeChoice;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.Parker;

/** The builder's rule, under a ceiling that the {@link SizingPatrol} moves between the core and the maximum size. */
public final class SelfSizing extends GrowFirstSizing {
    private volatile int size;
    private volatile SizeChoice choice;

    /** The delay counts from the time, which is written first. A reader that mixes two updates errs by one sample. */
    private volatile long burstDelayNanos;

    private volatile long burstDelayStart;

    public SelfSizing(PoolState state, PendingWork work, Limits limits, CountedQueue<Runnable> queue, int processors) {
        super(state, work, limits, queue);
        size = processors;
        choice = new SizeChoice(processors, Reasons.AT_FIRST);
    }

    @Override
    public int ceiling() {
        return withinLimits(size);
    }

    @Override
    public int ceilingForBurst() {
        long delay = burstDelayNanos;
        boolean isWelcome =
                delay == 0 || (delay != Long.MAX_VALUE && Parker.system.nanoTime() - burstDelayStart >= delay);
        return isWelcome ? withinLimits(Math.max(size, Bursts.LARGEST_FIRST_STEP)) : ceiling();
    }

    @Override
    public SizeChoice choice() {
        SizeChoice latest = choice;
        int allowed = withinLimits(latest.size());
        return allowed == latest.size() ? latest : new SizeChoice(allowed, Reasons.AT_A_BOUND);
    }

    /** The limits are applied here, so that a resize takes effect at once even while the patrol is not running. */
    private int withinLimits(int wanted) {
        Limits limits = limits();
        return Math.min(Math.max(wanted, limits.core()), limits.maximum());
    }

    /** The caller then starts the workers that this allows, as a submitter does after queueing a task. */
    void setSize(int newSize) {
        size = newSize;
    }

    /** The delay runs on while the patrol does not. */
    void welcomeBurstsAfter(long delayNanos) {
        burstDelayStart = Parker.system.nanoTime();
        burstDelayNanos = delayNanos;
    }

    void setChoice(SizeChoice newChoice) {
        choice = newChoice;
    }
}
