package io.heddle;

import io.heddle.internal.task.HandedBack;
import io.heddle.internal.util.Arguments;

/** Leads from what a pool hands back to the task that was submitted, so that it can be stored or tried again. */
public final class HeddleTasks {
    private HeddleTasks() {}

    /**
     * Returns the task behind something that a Heddle pool has returned from a shutdown, listed in a {@link ShutdownReport},
     * given to a rejection handler or shown in its queue. Those are often futures or wrappers.
     *
     * @param handedBack what the pool gave
     * @return the {@code Runnable} or {@code Callable} that was submitted, the element for {@link Lane#map}, or the function of a {@code CompletableFuture}
     *     stage that has not started; or else the argument itself, as for a future that had already been cancelled or timed out
     */
    public static Object submitted(Runnable handedBack) {
        return HandedBack.submittedOf(Arguments.notNull(handedBack, "handedBack"));
    }
}
