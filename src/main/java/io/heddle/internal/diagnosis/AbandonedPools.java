package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.internal.util.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds places that create pools and never shut them down. It counts each place once, however many of its pools are examined. */
final class AbandonedPools {
    /** More than a server has processors, since some programs keep a pool of one thread for each. */
    static final int LEAST_IDLE_POOLS = 150;

    private final Map<String, Optional<Finding>> byPlace = new HashMap<>();

    Optional<Finding> findingFor(WatchedPool pool) {
        return pool.isIdle() ? byPlace.computeIfAbsent(pool.place, AbandonedPools::examine) : Optional.empty();
    }

    private static Optional<Finding> examine(String place) {
        int idle = 0;
        long threads = 0;
        for (PoolRegistry.Member member : PoolRegistry.from(place)) {
            WatchedPool pool = member.watched;
            if (pool == null || pool.isIdle()) {
                idle++;
                threads += pool == null ? 0 : pool.workerList.size();
            }
        }
        return idle < LEAST_IDLE_POOLS
                ? Optional.empty()
                : Optional.of(new Finding(
                        Kind.ABANDONED_POOLS,
                        "One place keeps creating pools that are never shut down.",
                        idle + " idle pools, with " + Text.count(threads, "thread") + " between them, were created at "
                                + place + ".",
                        "Create one pool and share it, or shut each down when its work is done."));
    }
}
