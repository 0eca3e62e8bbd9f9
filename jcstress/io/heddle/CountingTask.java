package io.heddle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that records everything that becomes of it. */
final class CountingTask implements Runnable {
    private final AtomicInteger runs = new AtomicInteger();
    private volatile boolean rejected;

    /** Lingers, so that an actor who waits for this run may act before the worker's next step as well as after it. */
    @Override
    public void run() {
        runs.incrementAndGet();
        Jitter.delay();
    }

    void offerTo(Executor pool) {
        try {
            pool.execute(this);
        } catch (RejectedExecutionException e) {
            rejected = true;
        }
    }

    boolean awaitRun() {
        return Patience.await(() -> runs.get() > 0);
    }

    /** Submits a series of tasks, each just as the one before ends. Returns whether all of them ran. */
    static boolean submitInTurn(ExecutorService pool, int tasks) {
        for (int i = 0; i < tasks; i++) {
            CountingTask task = new CountingTask();
            Jitter.delay();
            pool.submit(task);
            if (!task.awaitRun()) {
                return false;
            }
        }
        return true;
    }

    /** Names each of its fates, as in "ran" or "ran and rejected", or gives "lost" if it had none. */
    String fates(List<Runnable> handedBack) {
        List<String> fates = new ArrayList<>(Collections.nCopies(runs.get(), "ran"));
        fates.addAll(Collections.nCopies(Collections.frequency(handedBack, this), "handed back"));
        if (rejected) {
            fates.add("rejected");
        }
        return fates.isEmpty() ? "lost" : String.join(" and ", fates);
    }

    String fates() {
        return fates(List.of());
    }
}
