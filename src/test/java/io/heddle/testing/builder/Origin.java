package io.heddle.testing.builder;

import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Cleanup;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** The ways to get a pool that is a {@link HeddlePool}. */
public enum Origin {
    BUILDER,
    BUILDER_WITH_A_JDK_QUEUE,
    CONSTRUCTOR,
    CONSTRUCTOR_WITH_A_JDK_QUEUE,
    SCHEDULER_BUILDER,
    SCHEDULER_CONSTRUCTOR;

    public ThreadPoolExecutor create(int size, ThreadFactory threads, Cleanup cleanup) {
        HeddleExecutorBuilder builder =
                HeddleExecutor.builder("orders").threads(size).threadFactory(threads);
        return cleanup.manage(
                switch (this) {
                    case BUILDER -> builder.build();
                    case BUILDER_WITH_A_JDK_QUEUE ->
                        builder.queue(new LinkedBlockingQueue<>()).build();
                    case CONSTRUCTOR -> new HeddleExecutor(size, size, 1, HOURS, new HeddleQueue<>(), threads);
                    case CONSTRUCTOR_WITH_A_JDK_QUEUE ->
                        new HeddleExecutor(size, size, 1, HOURS, new LinkedBlockingQueue<>(), threads);
                    case SCHEDULER_BUILDER ->
                        HeddleScheduledExecutor.builder("orders")
                                .threads(size)
                                .threadFactory(threads)
                                .build();
                    case SCHEDULER_CONSTRUCTOR -> new HeddleScheduledExecutor(size, threads);
                });
    }
}
