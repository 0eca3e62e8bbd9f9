package io.heddle.internal.sizing;

import io.heddle.internal.engine.Verdict;
import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/** A reason for a grow-first pool to refuse a task that it has room for: the task would wait for too long. */
public interface WaitLimit {
    Verdict judge(Runnable entry);

    /** Returns why this limit gave the refusal, or null if it is not one of its own. */
    @Nullable
    String reasonFor(Verdict refusal);

    /** See {@code Admission.patienceFor}. */
    default long patienceFor(Runnable entry) {
        return Parker.FOREVER;
    }
}
