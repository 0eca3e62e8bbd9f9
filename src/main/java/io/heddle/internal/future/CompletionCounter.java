package io.heddle.internal.future;

import java.util.concurrent.Future;

/**
 * Where one worker reports finished tasks, for a pool that sizes itself by the number of unfinished ones. A task counts
 * as finished as soon as its caller can have the result, which is a little before the worker is done with it.
 */
public interface CompletionCounter {
    CompletionCounter NONE = new CompletionCounter() {};

    /** If this throws for want of memory, it has changed nothing. */
    default void workerStarted() {}

    default void workerStopped() {}

    /** Tells whether it is worth the worker's time to find a future for {@link #watch}. */
    default boolean wantsToWatch() {
        return false;
    }

    /**
     * Registers the future that the current task will complete. It is not the pool's own, so it will not report that.
     */
    default void watch(Future<?> future) {}

    /**
     * The worker calls this and the next around a task that the queue's counts omit, such as one rescued from deadlock.
     */
    default void uncountedTaskStarted() {}

    default void uncountedTaskEnded() {}

    /** The worker calls this once for each task that came from the queue. */
    default void taskFinished() {}

    /** Tells whether the worker may call {@link #taskContinued} for its current task. */
    default boolean mayContinue() {
        return false;
    }

    /** The worker calls this instead of {@link #taskFinished} if another task takes the place of its current one. */
    default void taskContinued() {}
}
