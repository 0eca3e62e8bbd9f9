package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.concurrent.RejectedExecutionException;

/** Puts a rejection into words: the pool, the reason and the numbers. */
final class Refusals {
    private Refusals() {}

    /** The circumstance, unless it is empty, says what became of an attempt to wait. */
    static RejectedExecutionException explain(Engine engine, Runnable task, Verdict verdict, String circumstance) {
        String reason = engine.isShutdown()
                ? "it is shut down"
                : verdict == Verdict.OVERDUE
                        ? "the oldest queued task has waited longer than the maxQueueWait of "
                                + Text.duration(engine.options().maxQueueWaitNanos())
                        : "it is full";
        return new RejectedExecutionException(engine.options().title() + " rejected " + task + ": " + reason
                + circumstance + " (" + numbers(engine) + ")");
    }

    private static String numbers(Engine engine) {
        return "threads: " + engine.counts().active() + " busy, " + engine.poolSize() + " started"
                + Text.bound("maximum", engine.limits().maximum()) + "; queue: "
                + engine.queue().size() + " waiting" + Text.bound("capacity", Tasks.capacity(engine.queue()));
    }
}
