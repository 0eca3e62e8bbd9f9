package io.heddle;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that records everything that becomes of it. */
final class CountingTask implements Runnable {
    private final AtomicInteger runs = new AtomicInteger();
    private volatile boolean rejected;

    /** Stands for this task in a scheduler's queue. Null unless a scheduler has returned one. */
    private volatile Future<?> future;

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

    void scheduleOn(ScheduledExecutorService pool, Duration delay) {
        try {
            future = pool.schedule(this, delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException e) {
            rejected = true;
        }
    }

    /** Returns what its future answered, or false if it has none yet. */
    boolean cancel() {
        return future != null && future.cancel(false);
    }

    int runs() {
        return runs.get();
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
        Object queued = future == null ? this : future;
        fates.addAll(Collections.nCopies(Collections.frequency(handedBack, queued), "handed back"));
        if (rejected) {
            fates.add("rejected");
        }
        if (future != null && future.isCancelled()) {
            fates.add("cancelled");
        }
        return fates.isEmpty() ? "lost" : String.join(" and ", fates);
    }

    String fates() {
        return fates(List.of());
    }
}
