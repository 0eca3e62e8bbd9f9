package io.heddle.internal.engine;

import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.task.WrappedTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Calls a rejection handler that the user wrote. Such a handler often puts the task straight into the queue, where it
 * would never run if the last worker had just left. So while a handler runs, the pool acts as if a task were queued: it
 * keeps a worker, and terminates only after {@code shutdownNow}.
 */
public final class CustomHandlers {
    private final ThreadPoolExecutor pool;
    private final PoolState state;
    private final TaskFactory tasks;
    private final PendingWork work;
    private final SizingPolicy sizing;
    private final WorkerSet workers;
    private final Lifecycle lifecycle;
    private final Backlog backlog;

    public CustomHandlers(
            ThreadPoolExecutor pool,
            PoolState state,
            TaskFactory tasks,
            PendingWork work,
            SizingPolicy sizing,
            WorkerSet workers,
            Lifecycle lifecycle,
            Backlog backlog) {
        this.pool = pool;
        this.state = state;
        this.tasks = tasks;
        this.work = work;
        this.sizing = sizing;
        this.workers = workers;
        this.lifecycle = lifecycle;
        this.backlog = backlog;
    }

    void call(RejectedExecutionHandler handler, Runnable entry) {
        tasks.whileRejecting(entry, () -> callWith(WrappedTask.unwrap(entry), handler));
    }

    private void callWith(Runnable task, RejectedExecutionHandler handler) {
        if (state.isRunning()) {
            work.expectTask();
            try {
                workers.ensureQuietly(1);
                handler.rejectedExecution(task, pool);
            } finally {
                work.stopExpectingTask();
                lifecycle.workMayBeOver();
            }
        } else {
            handler.rejectedExecution(task, pool);
        }
        if (!lifecycle.willRunQueuedTasks() && backlog.withdrawIfLeftBehind(task)) {
            throw new RejectedExecutionException(
                    "Task " + task + " was queued by the rejection handler, but would never run in " + pool);
        }
        workers.ensureQuietly(Math.max(sizing.knownNeed(), 1));
    }
}
