package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Makes a pool's workers and their threads. These are the only steps in a worker's life that need memory. */
public final class WorkerFactory {
    private final ThreadPoolExecutor pool;
    private final TaskRunner.Factory runners;
    private final WorkQueue queue;
    private final SizingPolicy sizing;
    private final PendingWork work;
    private final BlockedSubmitters blockedSubmitters;
    private final PoolListener listener;

    public WorkerFactory(
            ThreadPoolExecutor pool,
            TaskRunner.Factory runners,
            WorkQueue queue,
            SizingPolicy sizing,
            PendingWork work,
            BlockedSubmitters blockedSubmitters,
            PoolListener listener) {
        this.pool = pool;
        this.runners = runners;
        this.queue = queue;
        this.sizing = sizing;
        this.work = work;
        this.blockedSubmitters = blockedSubmitters;
        this.listener = listener;
    }

    Worker newWorker(Worker.Supervisor supervisor, @Nullable Runnable firstTask, boolean spare) {
        return new Worker(
                supervisor,
                sizing,
                work,
                queue.newTaker(),
                blockedSubmitters,
                listener,
                runners.newRunner(),
                firstTask,
                spare);
    }

    /** Asks the pool for its thread factory each time, since a subclass may override the getter. */
    @Nullable
    Thread newThread(Worker worker) {
        Thread thread = pool.getThreadFactory().newThread(worker);
        if (thread != null && thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("The thread factory returned a started thread: " + thread);
        }
        return thread;
    }
}
