package io.heddle.testing.builder;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.HeddleScheduledExecutorBuilder;
import io.heddle.PoolBuilder;
import java.util.concurrent.ThreadPoolExecutor;

/** The two kinds of pool that have a builder. */
public enum Kind {
    POOL,
    SCHEDULER;

    public PoolBuilder<?> builder(String name) {
        return this == POOL ? HeddleExecutor.builder(name) : HeddleScheduledExecutor.builder(name);
    }

    public PoolBuilder<?> builder(String name, int threads) {
        return this == POOL
                ? HeddleExecutor.builder(name).threads(threads)
                : HeddleScheduledExecutor.builder(name).threads(threads);
    }

    public static ThreadPoolExecutor build(PoolBuilder<?> builder) {
        return builder instanceof HeddleExecutorBuilder plain
                ? plain.build()
                : ((HeddleScheduledExecutorBuilder) builder).build();
    }
}
