package io.heddle.micrometer.internal;

import io.heddle.Finding;
import io.heddle.HeddlePool;
import io.heddle.HeddlePools;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The findings of the pools that one registry shows. A diagnosis may take 200 ms, so the first gauge of a scrape has all of
 * the pools diagnosed together, and the others use that result. Its monitor guards it, and it keeps no pool alive.
 */
final class LatestFindings {
    private static final long FRESH_NANOS = 1_000_000_000;

    private final Map<BoundPool, Set<Finding.Kind>> kinds = new WeakHashMap<>();
    private boolean isComplete;
    private long diagnosed;

    synchronized void add(BoundPool pool) {
        kinds.put(pool, Set.of());
        isComplete = false;
    }

    synchronized boolean has(BoundPool pool, Finding.Kind kind) {
        if (!isComplete || System.nanoTime() - diagnosed > FRESH_NANOS) {
            diagnose();
        }
        return kinds.getOrDefault(pool, Set.of()).contains(kind);
    }

    private void diagnose() {
        Map<HeddlePool, List<Finding>> findings = HeddlePools.diagnose(kinds.keySet().stream()
                .flatMap(bound -> Stream.ofNullable(bound.pool()))
                .toList());
        kinds.replaceAll((bound, earlier) -> findings.getOrDefault(bound.pool(), List.of()).stream()
                .map(Finding::kind)
                .collect(Collectors.toSet()));
        isComplete = true;
        diagnosed = System.nanoTime();
    }
}
