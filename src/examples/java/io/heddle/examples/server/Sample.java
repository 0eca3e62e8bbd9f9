package io.heddle.examples.server;

import java.time.Duration;

/** The requests that were answered in a stretch of a run, and the pool's size. The end counts from the run's start. */
record Sample(Phase phase, Duration end, PoolSize size, Timings timings) {
    double endSeconds() {
        return end.toMillis() / 1e3;
    }

    double requestsPerSecond() {
        return timings.requestsPerSecond();
    }

    double tailMillis() {
        return timings.latencyMillis(99);
    }
}
