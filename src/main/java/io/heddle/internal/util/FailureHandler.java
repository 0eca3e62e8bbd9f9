package io.heddle.internal.util;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports the failure of a task that has no future to hold it: to the user's failure listener if there is one, and
 * otherwise to the thread's uncaught-exception handler.
 */
public final class FailureHandler {
    public static final FailureHandler WITHOUT_LISTENER = new FailureHandler(null);

    private final @Nullable Consumer<? super Throwable> listener;

    public FailureHandler(@Nullable Consumer<? super Throwable> listener) {
        this.listener = listener;
    }

    public boolean hasListener() {
        return listener != null;
    }

    /** Never throws. */
    public void report(Throwable failure) {
        if (listener == null) {
            Failures.report(failure);
            return;
        }
        try {
            listener.accept(failure);
        } catch (Throwable second) {
            Failures.attach(failure, second);
            Failures.report(failure);
        }
    }
}
