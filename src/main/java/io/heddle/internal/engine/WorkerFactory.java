package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.util.Failures;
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
    private final boolean threadPerTask;

    public WorkerFactory(
            ThreadPoolExecutor pool,
            TaskRunner.Factory runners,
            WorkQueue queue,
            SizingPolicy sizing,
            PendingWork work,
            BlockedSubmitters blockedSubmitters,
            PoolListener listener,
            boolean threadPerTask) {
        this.pool = pool;
        this.runners = runners;
        this.queue = queue;
        this.sizing = sizing;
        this.work = work;
        this.blockedSubmitters = blockedSubmitters;
        this.listener = listener;
        this.threadPerTask = threadPerTask;
    }

    Worker newWorker(Worker.Supervisor supervisor, @Nullable Runnable firstTask, boolean spare) {
        if (threadPerTask) {
            return new MovingWorker(supervisor, firstTask, spare);
        }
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
    Thread newThread(Runnable worker) {
        Thread thread = pool.getThreadFactory().newThread(worker);
        if (thread != null && thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("The thread factory returned a started thread: " + thread);
        }
        return thread;
    }

    /**
     * A worker that runs each task on a thread of its own. The thread that has run a task starts the next, and touches the
     * worker no more. {@code Thread.start} publishes the worker's plain fields.
     */
    private final class MovingWorker extends Worker {
        private final Runnable resumption = this::resume;

        MovingWorker(Worker.Supervisor supervisor, @Nullable Runnable firstTask, boolean spare) {
            super(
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

        @Override
        boolean movesToNewThread() {
            try {
                Thread next = newThread(resumption);
                if (next != null) {
                    next.start();
                }
                return next != null;
            } catch (RuntimeException | OutOfMemoryError noThread) {
                // The tasks have to run all the same, so this thread carries on.
                Failures.report(noThread);
                return false;
            }
        }
    }
}
