package io.heddle.soak;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that call the pools. They are the JDK's, and serve every lifetime, since starting threads is slow. */
final class Crew implements AutoCloseable {
    /** The most parts that can race. The calling thread takes one. */
    static final int SIZE = 4;

    private static final int MOST_YIELDS_AT_THE_START = 200;

    private final Patience patience;
    private final ExecutorService threads;

    Crew(Patience patience) {
        this.patience = patience;
        threads = Executors.newFixedThreadPool(
                SIZE - 1, member -> patience.faults().watch(new Thread(member, "soak-client")));
    }

    /** Starts the parts as nearly together as it can, and waits for them all. */
    void race(List<Runnable> parts) {
        var absent = new AtomicInteger(parts.size());
        var finished = new CountDownLatch(parts.size());
        for (Runnable part : parts.subList(1, parts.size())) {
            threads.execute(() -> play(part, absent, finished));
        }
        play(parts.get(0), absent, finished);
        patience.faults().throwFirst();
        patience.await(finished, "A call to the pool never returned");
        patience.faults().throwFirst();
    }

    @SuppressWarnings("ThreadPriorityCheck") // A part is often over before a parked thread could wake.
    private void play(Runnable part, AtomicInteger absent, CountDownLatch finished) {
        absent.decrementAndGet();
        for (int yields = 0; absent.get() > 0 && yields < MOST_YIELDS_AT_THE_START; yields++) {
            Thread.yield();
        }
        try {
            part.run();
        } catch (Throwable escaped) {
            patience.faults().add(escaped);
        } finally {
            finished.countDown();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
