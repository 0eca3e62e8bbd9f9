package io.heddle.internal.sizing;

import io.heddle.internal.engine.Verdict;
import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/** A reason for a grow-first pool to refuse a task that it has room for: the task would wait for too long. */
public interface WaitLimit {
    /**
     * What lies before a new task.
     *
     * @param ahead how many tasks of its own length the pool must finish before it starts
     * @param runNanos that length, or 0 for the pool's mean
     * @param oldestWaitNanos how long the oldest of the tasks that it cannot overtake has waited
     */
    record Outlook(long ahead, long runNanos, long oldestWaitNanos) {}
    /** Judges a task that would join the back of the queue. */
    Verdict judge(Runnable entry);

    /** Judges a task that may overtake others, or have to wait for some although a worker is free. */
    Verdict judge(Runnable entry, Outlook outlook);

    /** Returns why this limit gave the refusal, or null if it is not one of its own. */
    @Nullable
    String reasonFor(Verdict refusal);

    /** See {@code Admission.patienceFor}. */
    default long patienceFor(Runnable entry) {
        return Parker.FOREVER;
    }
}
