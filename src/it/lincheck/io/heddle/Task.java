package io.heddle;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;

/** A task that records each fate that it meets, so that none and two are both outcomes of their own. */
final class Task implements Runnable {
    private final Signal started = new Signal();
    private final Runnable body;
    private String fates;

    Task() {
        this(() -> {});
    }

    Task(Runnable body) {
        this.body = body;
    }

    @Override
    public void run() {
        meet("ran");
        started.raise();
        body.run();
    }

    void offerTo(Executor pool) {
        try {
            pool.execute(this);
        } catch (RejectedExecutionException rejection) {
            meet("rejected");
        }
    }

    void awaitStart() {
        started.await();
    }

    synchronized void meet(String fate) {
        fates = fates == null ? fate : fates + " and " + fate;
    }

    String fate() {
        return fates == null ? "never ran" : fates;
    }

    String fateOnceTerminated(ExecutorService pool) {
        return pool.isTerminated() ? fate() : "not terminated";
    }
}
