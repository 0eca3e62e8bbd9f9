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
        pool.registration = Cleanups.cleaner().register(wrapper, pool::shutdown);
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
}
