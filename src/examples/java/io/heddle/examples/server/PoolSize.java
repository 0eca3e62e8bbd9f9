package io.heddle.examples.server;

import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** How many threads a pool allows itself at one moment, and why, if it says. */
record PoolSize(int threads, Optional<String> reason) {
    static PoolSize of(ExecutorService pool) {
        if (pool instanceof HeddlePool heddle) {
            PoolStats stats = heddle.stats();
            return new PoolSize(stats.chosenThreads().orElseThrow(), stats.sizingReason());
        }
        return new PoolSize(((ThreadPoolExecutor) pool).getMaximumPoolSize(), Optional.empty());
    }
}
