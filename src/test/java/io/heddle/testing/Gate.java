package io.heddle.testing;

import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that holds its threads until the test opens it or they are interrupted. Get one from {@link Cleanup}. */
public final class Gate implements Runnable {
    private final CompletableFuture<Thread> firstArrival = new CompletableFuture<>();
    private final AtomicInteger arrivals = new AtomicInteger();
    private final CountDownLatch opened = new CountDownLatch(1);
    private final CountDownLatch interrupted = new CountDownLatch(1);
    private final boolean yieldsToInterrupt;

    Gate(boolean yieldsToInterrupt) {
        this.yieldsToInterrupt = yieldsToInterrupt;
    }

    @Override
    public void run() {
        arrivals.incrementAndGet();
        firstArrival.complete(Thread.currentThread());
        boolean mayLeave = false;
        while (!mayLeave) {
            try {
                opened.await();
                mayLeave = true;
            } catch (InterruptedException e) {
                interrupted.countDown();
                mayLeave = yieldsToInterrupt;
            }
        }
        // An interrupt that arrives together with the opening need not make await throw.
        if (Thread.interrupted()) {
            interrupted.countDown();
        }
    }

    /** This gate as a task that returns the result once it is through. */
    public <T> Callable<T> returning(T result) {
        return Executors.callable(this, result);
    }

    public void open() {
        opened.countDown();
    }

    /** Waits for the first thread to reach the gate, and returns it. */
    public Thread awaitArrival() {
        return resultOf(firstArrival);
    }

    public void awaitArrivals(int count) {
        eventually(() -> assertThat(arrivals.get()).as("threads at the gate").isEqualTo(count));
    }

    public void awaitInterrupt() {
        await(interrupted);
    }

    /** Whether a thread was interrupted here. A false answer is final only once the threads have left. */
    public boolean wasInterrupted() {
        return interrupted.getCount() == 0;
    }
}
