package io.heddle.spring;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;

/** A task that holds its threads until the test opens it or they are interrupted. */
final class Gate implements Runnable {
    final CompletableFuture<Sighting> interrupted = new CompletableFuture<>();

    private final BlockingQueue<Sighting> arrivals = new LinkedBlockingQueue<>();
    private final CountDownLatch opened = new CountDownLatch(1);

    @Override
    public void run() {
        arrivals.add(Sighting.here());
        try {
            opened.await();
        } catch (InterruptedException interrupt) {
            interrupted.complete(Sighting.here());
        }
    }

    Sighting nextArrival() throws InterruptedException {
        return arrivals.take();
    }

    void open() {
        opened.countDown();
    }
}
