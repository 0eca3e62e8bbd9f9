package io.heddle.internal.monitor;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Decorator;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;

/** The ways to get a pool, each of which takes its tasks by a different path. */
enum Flavour {
    CONSTRUCTED_POOL,
    BUILT_POOL,
    BUILT_POOL_WITH_DECORATOR,
    CONSTRUCTED_SCHEDULER,
    SCHEDULER_WITH_DECORATE_TASK,
    BUILT_SCHEDULER,
    BUILT_SCHEDULER_WITH_DECORATOR;

    boolean isBuilt() {
        return name().startsWith("BUILT");
    }

    HeddlePool create(int size, ThreadFactory threads) {
        var pool = HeddleExecutor.builder("observed").threads(size).threadFactory(threads);
        var scheduler =
                HeddleScheduledExecutor.builder("observed").threads(size).threadFactory(threads);
        return switch (this) {
            case CONSTRUCTED_POOL -> new HeddleExecutor(size, size, 0, SECONDS, new HeddleQueue<>(), threads);
            case BUILT_POOL -> pool.build();
            case BUILT_POOL_WITH_DECORATOR -> pool.taskDecorator(Flavour::wrap).build();
            case CONSTRUCTED_SCHEDULER -> new HeddleScheduledExecutor(size, threads);
            case SCHEDULER_WITH_DECORATE_TASK -> new DecoratingScheduler(size, threads);
            case BUILT_SCHEDULER -> scheduler.build();
            case BUILT_SCHEDULER_WITH_DECORATOR ->
                scheduler.taskDecorator(Flavour::wrap).build();
        };
    }

    @SuppressWarnings("UnnecessaryMethodReference") // The point is to hide the task's class.
    private static Runnable wrap(Runnable task) {
        return task::run;
    }

    private static final class DecoratingScheduler extends HeddleScheduledExecutor {
        DecoratingScheduler(int size, ThreadFactory threads) {
            super(size, threads);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
            return new Decorator<>(future);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> future) {
            return new Decorator<>(future);
        }
    }
}
