package io.heddle.examples.diagnosis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A steady load on a pool. Each caller has it run a query, waits for the answer and asks again, until it is closed. */
final class Callers implements AutoCloseable {
    static final int COUNT = 32;
    static final Duration QUERY = Duration.ofMillis(5);

    private static final int PATIENCE_SECONDS = 5;

    private final ExecutorService threads = Executors.newFixedThreadPool(COUNT);
    private final List<Future<?>> callers = new ArrayList<>();
    private volatile boolean closed;

    Callers(ExecutorService pool) {
        for (int i = 0; i < COUNT; i++) {
            callers.add(threads.submit(() -> {
                while (!closed) {
                    pool.submit(Callers::query).get();
                }
                return null;
            }));
        }
    }

    /** Stands in for a call to a database, which takes time but no processor. */
    private static Void query() throws InterruptedException {
        Thread.sleep(QUERY.toMillis());
        return null;
    }

    /** Waits for the last answers, and throws if any query was rejected, failed or was lost. */
    @Override
    public void close() throws ExecutionException, TimeoutException {
        closed = true;
        try {
            for (Future<?> caller : callers) {
                caller.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            threads.shutdownNow();
        }
    }
}
