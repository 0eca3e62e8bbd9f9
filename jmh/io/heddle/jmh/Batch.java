package io.heddle.jmh;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * One producer's unit of work: submit a fixed number of tasks, then wait until every one has run. So a score counts
 * completed tasks, and the backlog is never more than a batch for each producer.
 *
 * <p>Tasks count themselves in a {@link LongAdder}, which gives colliding workers a cache line each. The producer
 * sleeps until the task that it submitted last has run, and only then polls the count, for tasks that were overtaken.
 * The same two task objects serve every time, so nothing is allocated for a task.
 */
final class Batch {
    private static final long POLL_NANOS = 10_000;

    private final LongAdder completed = new LongAdder();
    private final Semaphore lastTaskRan = new Semaphore(0);
    private final int size;
    private final Runnable task;
    private final Runnable lastTask;
    private long submitted;

    Batch(int size, Runnable work) {
        this.size = size;
        task = () -> {
            work.run();
            completed.increment();
        };
        lastTask = () -> {
            task.run();
            lastTaskRan.release();
        };
    }

    static Batch ofTinyTasks(int size) {
        return new Batch(size, () -> {});
    }

    void runOn(Executor executor) throws InterruptedException {
        for (int i = 1; i < size; i++) {
            executor.execute(task);
        }
        executor.execute(lastTask);
        submitted += size;
        awaitCompletion();
    }

    private void awaitCompletion() throws InterruptedException {
        lastTaskRan.acquire();
        while (completed.sum() < submitted) {
            LockSupport.parkNanos(POLL_NANOS);
            if (Thread.interrupted()) {
                throw new InterruptedException((submitted - completed.sum()) + " tasks have not run");
            }
        }
    }
}
