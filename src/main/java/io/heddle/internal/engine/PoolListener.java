package io.heddle.internal.engine;

/**
 * The seam for whatever watches a pool: the engine announces, and a listener is never asked anything. A listener is
 * called on the thread where the event happens, under no lock of the engine. An exception could lose a task that the
 * thread is submitting or about to run, and the heap may be full, so only {@link #poolTerminated} may throw.
 */
public interface PoolListener {
    /** Tells whether to call {@link #taskQueued} and {@link #taskTimed}. That happens for every task, so only listeners that ask get it. */
    default boolean hearsOfEachTask() {
        return false;
    }

    /** The pool has accepted a task into its queue. A worker may have taken it already. */
    default void taskQueued(Runnable entry) {}

    default void taskRejected(Runnable task, Verdict reason) {}

    /** A rejected task is lost: its submitter has got an exception, or the handler has dropped a task. */
    default void taskRefused(Verdict reason) {}

    /** A rejection handler of the user's has kept its submitter busy, probably by waiting for room or running the task. */
    default void submitterHeldBack() {}

    /** A task that a worker ran has thrown, inside a future or not. */
    default void taskFailed(Throwable failure) {}

    /** A worker has timed a task. In a flood of tiny tasks, only a sample are timed. */
    default void taskTimed(long runNanos) {}

    /** A task's deadline has passed before it started. It may have been a worker that took it and found that out. */
    default void taskExpired(boolean wasTaken) {}

    /** A task's deadline has passed while it was running. It may have had nearly all of its time to run. */
    default void taskOverran(boolean hardlyQueued) {}

    /** A periodic task has thrown, and will not run again. The caller catches an {@code OutOfMemoryError} from this. */
    default void seriesEnded(String task, Throwable failure) {}

    default void workerStarted() {}

    /** A worker has stopped waiting for work. */
    default void workerBecameBusy() {}

    /** A worker is about to wait, without a time limit, for a future of its own pool. */
    default void workerAwaitsFuture() {}

    default void workerStopped(long completedTasks) {}

    /** Called once, before the pool's {@code terminated} hook. */
    default void poolTerminated() {}
}
