package io.heddle;

/** For one thread: time moves a step whenever it is read, and jumps over each park. */
class SteppingClock extends Parker {
    static final long STEP_NANOS = 100;

    long now;
    int parks;
    boolean spinAllowed = true;

    /** How long a timed park lasts at the least. */
    long granularityNanos;

    @Override
    long nanoTime() {
        now += STEP_NANOS;
        return now;
    }

    @Override
    void park(Object blocker, long nanos) {
        parks++;
        now += Math.max(nanos, granularityNanos);
    }

    @Override
    boolean maySpin() {
        return spinAllowed;
    }
}
