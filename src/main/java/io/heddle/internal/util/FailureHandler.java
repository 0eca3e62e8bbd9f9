package io.heddle.internal.util;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports failures to the listener that the user gave, of either kind, and otherwise to the thread's uncaught-exception
 * handler. No method throws.
 */
public final class FailureHandler {
    public static final FailureHandler WITHOUT_LISTENER = new FailureHandler(null, null);

    private final @Nullable Consumer<? super Throwable> listener;
    private final @Nullable BiConsumer<Object, ? super Throwable> taskListener;

    public FailureHandler(
            @Nullable Consumer<? super Throwable> listener,
            @Nullable BiConsumer<Object, ? super Throwable> taskListener) {
        this.listener = listener;
        this.taskListener = taskListener;
    }

    /** Tells whether a listener gets the failures that no caller sees. */
    public boolean hasListener() {
        return listener != null;
    }

    /** Tells whether a listener gets each failure at once, with its task. */
    public boolean hearsOfTasks() {
        return taskListener != null;
    }

    /** Reports a failure that no caller sees, and whose task is not known. */
    public void report(Throwable failure) {
        try {
            if (listener != null) {
                listener.accept(failure);
                return;
            }
        } catch (Throwable second) {
            Failures.attach(failure, second);
        }
        Failures.report(failure);
    }

    /** Reports the failure of a task that has no future to hold it. */
    public void report(Throwable failure, Object task) {
        if (taskListener == null) {
            report(failure);
        } else {
            futureFailed(failure, task);
        }
    }

    /** Tells the listener for tasks, if there is one, of a failure that a future holds. */
    public void futureFailed(Throwable failure, Object task) {
        try {
            if (taskListener != null) {
                taskListener.accept(task, failure);
            }
        } catch (Throwable second) {
            Failures.attach(failure, second);
            Failures.report(failure);
        }
    }
}
