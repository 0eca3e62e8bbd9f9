package io.heddle;

import java.lang.ref.Cleaner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A fixed pool of one behind a wrapper, which shuts down once nothing can reach the wrapper. */
final class SingleThreadPool extends HeddleExecutor {
    private volatile Cleaner.@Nullable Cleanable registration;

    private SingleThreadPool(ThreadFactory threadFactory) {
        super(1, 1, 0, TimeUnit.MILLISECONDS, new HeddleQueue<>(), threadFactory);
    }

    static ExecutorService create(ThreadFactory threadFactory) {
        SingleThreadPool pool = new SingleThreadPool(threadFactory);
        ExecutorService wrapper = Executors.unconfigurableExecutorService(pool);
        pool.registration = Cleanups.cleaner().register(wrapper, new Abandonment(pool));
        return wrapper;
    }

    /** Deregisters, or the cleaner's thread would keep this pool and its class loader for as long as the wrapper. */
    @Override
    protected void terminated() {
        Cleaner.Cleanable cleanable = registration;
        if (cleanable != null) {
            cleanable.clean();
        }
    }

    /** Shutting down may call the user's thread factory and threads, which the cleaner's own thread must not. */
    private static final class Abandonment implements Runnable {
        private final SingleThreadPool pool;

        Abandonment(SingleThreadPool pool) {
            this.pool = pool;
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
                Cleanups.afterNextCollection(this);
            }
        }
    }
}
