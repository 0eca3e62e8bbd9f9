package io.heddle.internal.future;

import java.util.concurrent.Future;

/**
 * Where one worker says that a task is finished, for a pool whose size depends on how many are not. A task is finished
 * from the moment that its caller can have the result, which is a little before the worker is done with it.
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

    /** Shows the future that the current task will complete, where that future cannot announce it. */
    default void watch(Future<?> future) {}

    /** The worker calls these around a task that is in no count of the queue's, as a rescued one is. */
    default void uncountedTaskStarted() {}

    default void uncountedTaskEnded() {}

    /** The worker calls this once for each task that came from the queue. */
    default void taskFinished() {}
}
