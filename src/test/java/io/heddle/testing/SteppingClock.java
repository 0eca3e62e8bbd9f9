package io.heddle.testing;

import io.heddle.internal.sync.Parker;

/** For one thread: time moves a step whenever it is read, and jumps over each park. */
public class SteppingClock extends Parker {
    public static final long STEP_NANOS = 100;

    public long now;
    public int parks;
    public boolean spinAllowed = true;

    /** How long a timed park lasts at the least. */
    public long granularityNanos;

    @Override
    public long nanoTime() {
        now += STEP_NANOS;
        return now;
    }

    @Override
    public void park(Object blocker, long nanos) {
        parks++;
        now += Math.max(nanos, granularityNanos);
    }

    @Override
    public boolean maySpin() {
        return spinAllowed;
    }
}
