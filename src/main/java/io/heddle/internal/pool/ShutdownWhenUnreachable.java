package io.heddle.internal.pool;

import io.heddle.internal.util.NamedThreadFactory;
import io.heddle.internal.util.SharedCleaner;
import java.lang.ref.Cleaner;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Shuts a pool down once nothing can reach the wrapper that its users hold. Shutting down may call the user's thread
 * factory and threads, which the cleaner's own thread must not, so it starts a thread for that.
 */
public final class ShutdownWhenUnreachable implements Runnable {
    private final ThreadPoolExecutor pool;

    private ShutdownWhenUnreachable(ThreadPoolExecutor pool) {
        this.pool = pool;
    }

    /**
     * Call {@code clean} on the result when the pool terminates, or the cleaner keeps the pool alive for as long as the
     * wrapper lives.
     */
    public static Cleaner.Cleanable register(Object wrapper, ThreadPoolExecutor pool) {
        return SharedCleaner.cleaner().register(wrapper, new ShutdownWhenUnreachable(pool));
    }

    @Override
    public void run() {
        if (pool.isShutdown()) {
            return;
        }
        try {
            if (pool.getLargestPoolSize() == 0 && pool.getQueue().isEmpty()) {
                // It has no thread to interrupt, and no task to make one for.
                pool.shutdown();
            } else {
                new NamedThreadFactory("shutdown-of-abandoned-pool", true)
                        .newThread(pool::shutdown)
                        .start();
            }
        } catch (OutOfMemoryError noThread) {
            SharedCleaner.afterNextCollection(this);
        }
    }
}
