package io.heddle;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that may be submitted many times, and holds each of its workers until it is released. */
final class BlockingTask implements Runnable {
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicInteger started = new AtomicInteger();
    private final CountDownLatch released = new CountDownLatch(1);

    @Override
    public void run() {
        started.incrementAndGet();
        try {
            released.await();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether the pool accepted it. */
    boolean offerTo(Executor pool) {
        try {
            pool.execute(this);
        } catch (RejectedExecutionException e) {
            return false;
        }
        accepted.incrementAndGet();
        return true;
    }

    int accepted() {
        return accepted.get();
    }

    /** Waits for this many runs to start, and returns how many have. */
    int awaitStarted(int runs) {
        Patience.await(() -> started.get() >= runs);
        return started.get();
    }

    void release() {
        released.countDown();
    }
}
