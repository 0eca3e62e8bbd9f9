package io.heddle.testing;

import static io.heddle.testing.Waits.resultOf;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that remembers how often it ran, and on which thread. */
public class Probe implements Runnable {
    private final AtomicInteger runs = new AtomicInteger();
    private final CompletableFuture<Thread> firstThread = new CompletableFuture<>();

    @Override
    public void run() {
        runs.incrementAndGet();
        firstThread.complete(Thread.currentThread());
    }

    public int runs() {
        return runs.get();
    }

    /** Waits for the first run, and returns its thread. */
    public Thread awaitRun() {
        return resultOf(firstThread);
    }
}
