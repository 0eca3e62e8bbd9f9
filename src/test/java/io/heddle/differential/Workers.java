package io.heddle.differential;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One pool's threads. While the test is inside a call to the pool, they may neither start nor begin a task: both pools
 * decide by what they find in mid-call, so the outcome would otherwise depend on timing.
 */
final class Workers implements ThreadFactory {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final ReentrantLock callInProgress = new ReentrantLock();
    private final Consumer<Throwable> uncaught;

    Workers(Consumer<Throwable> uncaught) {
        this.uncaught = uncaught;
    }

    @Override
    public Thread newThread(Runnable worker) {
        var thread = new Thread(() -> {
            awaitEndOfCall();
            worker.run();
        });
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> uncaught.accept(failure));
        threads.add(thread);
        return thread;
    }

    <T> T holdBackDuring(Supplier<T> call) {
        callInProgress.lock();
        try {
            return call.get();
        } finally {
            callInProgress.unlock();
        }
    }

    void awaitEndOfCall() {
        holdBackDuring(() -> null);
    }

    boolean includeCurrentThread() {
        return threads.contains(Thread.currentThread());
    }

    /** Returns every thread ever made, oldest first. */
    List<Thread> all() {
        return List.copyOf(threads);
    }
}
