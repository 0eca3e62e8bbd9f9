package io.heddle.internal.lane;

import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/**
 * What a lane says about its tasks, apart from their key.
 *
 * @param deadlineNanos {@link Parker#FOREVER} for no deadline
 */
record Route(@Nullable String tenant, int priority, long deadlineNanos) {
    static final Route PLAIN = new Route(null, 0, Parker.FOREVER);

    boolean hasDeadline() {
        return deadlineNanos != Parker.FOREVER;
    }

    /** Tells whether a first-in, first-out queue is not enough for such a task. */
    boolean needsSorting() {
        return tenant != null || priority != 0 || hasDeadline();
    }
}
