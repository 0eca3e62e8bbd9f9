package io.heddle.internal.failure;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a throwable that prints like it, but is of a limited size and refers to none of its objects or classes. The
 * message is the original's class name and message.
 */
@SuppressWarnings("OverrideThrowableToString") // A log should show the original's class, and not this one.
final class DetachedFailure extends Exception {
    private static final long serialVersionUID = 1;
    private static final int MOST_THROWABLES = 16;
    private static final int MOST_FRAMES = 64;
    private static final int MOST_CHARACTERS = 2_000;

    private DetachedFailure(String description) {
        super(description);
    }

    static DetachedFailure of(Throwable failure) {
        return copy(failure, Collections.newSetFromMap(new IdentityHashMap<>(4)));
    }

    private static DetachedFailure copy(Throwable failure, Set<Throwable> copied) {
        copied.add(failure);
        var copy = new DetachedFailure(describe(failure));
        try {
            StackTraceElement[] frames = failure.getStackTrace();
            copy.setStackTrace(Arrays.copyOf(frames, Math.min(frames.length, MOST_FRAMES)));
            Throwable cause = failure.getCause();
            if (cause != null && mayCopy(cause, copied)) {
                copy.initCause(copy(cause, copied));
            }
            for (Throwable suppressed : failure.getSuppressed()) {
                if (mayCopy(suppressed, copied)) {
                    copy.addSuppressed(copy(suppressed, copied));
                }
            }
        } catch (Exception | LinkageError | AssertionError | StackOverflowError brokenThrowable) {
            // What has been copied so far is still worth reporting.
        }
        return copy;
    }

    private static boolean mayCopy(Throwable failure, Set<Throwable> copied) {
        return copied.size() < MOST_THROWABLES && !copied.contains(failure);
    }

    private static String describe(Throwable failure) {
        String name = failure.getClass().getName();
        String message = messageOf(failure);
        if (message == null) {
            return name;
        }
        return name + ": "
                + (message.length() > MOST_CHARACTERS ? message.substring(0, MOST_CHARACTERS) + "..." : message);
    }

    private static @Nullable String messageOf(Throwable failure) {
        try {
            return failure.getMessage();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError brokenThrowable) {
            return null;
        }
    }

    /** Records nothing, since a recorded trace would keep the classes on this thread's stack from being unloaded. */
    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It touches no state.
    public Throwable fillInStackTrace() {
        return this;
    }

    @Override
    public String toString() {
        return String.valueOf(getMessage());
    }
}
