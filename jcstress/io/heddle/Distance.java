package io.heddle;

import java.time.Duration;

/** How far off a timer is, which decides where the scheduler keeps it. */
enum Distance {
    DUE(Duration.ZERO),
    /** Goes to the heap. */
    NEAR(Duration.ofNanos(20_000)),
    /** Goes to a bucket, and never fires within a test. */
    FAR(Duration.ofHours(1));

    private final Duration delay;

    Distance(Duration delay) {
        this.delay = delay;
    }

    static Distance any() {
        return Chance.oneOf(values());
    }

    Duration delay() {
        return delay;
    }
}
