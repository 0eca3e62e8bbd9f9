package io.heddle;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a builder fixes for the life of a pool, beyond the arguments of the JDK's constructors.
 *
 * @param name null for a pool from a constructor, which keeps the JDK's contract
 * @param growsFirst whether the pool made its own {@link HeddleQueue}, and grows before it queues
 */
record Options(
        @Nullable String name,
        boolean growsFirst,
        long maxQueueWaitNanos,
        @Nullable UnaryOperator<Runnable> taskDecorator,
        @Nullable Consumer<? super Throwable> failureListener,
        boolean skipsMissedTicks,
        boolean continuesAfterFailure,
        Observation.Settings observation) {

    static final Options DROP_IN =
            new Options(null, false, Parker.FOREVER, null, null, false, false, Observation.Settings.NONE);

    boolean isFromBuilder() {
        return name != null;
    }

    /** Returns what messages call the pool. */
    String title() {
        return name == null ? "The pool" : "Pool \"" + name + "\"";
    }

    /** Reports a task's failure that no future will show: to the listener, or else to the thread's handler. */
    void reportFailure(Throwable failure) {
        if (failureListener == null) {
            Failures.report(failure);
            return;
        }
        try {
            failureListener.accept(failure);
        } catch (Throwable second) {
            Failures.attach(failure, second);
            Failures.report(failure);
        }
    }
}
