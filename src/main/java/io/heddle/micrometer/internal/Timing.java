package io.heddle.micrometer.internal;

import io.heddle.Distribution;
import io.heddle.PoolStats;
import java.util.Optional;

/** The two durations that a pool measures for a task. */
enum Timing {
    RUN,
    WAIT;

    Optional<Distribution> of(PoolStats stats) {
        return this == RUN ? stats.runTime() : stats.queueWait();
    }
}
