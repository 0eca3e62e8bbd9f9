package io.heddle.jmh;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool whose workers are all kept inside a task until it is released. Closing it ends the pool. */
final class HeldPool implements AutoCloseable {
    final ThreadPoolExecutor executor;
    private final CountDownLatch released = new CountDownLatch(1);

    /** Grows a pool to its core size, and returns when every worker is in its task. */
    HeldPool(ThreadPoolExecutor executor) throws InterruptedException {
        this.executor = executor;
        int workers = executor.getCorePoolSize();
        CountDownLatch started = new CountDownLatch(workers);
        Runnable hold = () -> {
            started.countDown();
            try {
                released.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        for (int i = 0; i < workers; i++) {
            executor.execute(hold);
        }
        Patience.await(started);
    }

    void release() {
        released.countDown();
    }

    @Override
    public void close() {
        executor.shutdown();
        release();
        Patience.until(executor::isTerminated);
    }
}
