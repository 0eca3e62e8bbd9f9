package io.heddle.internal.util;

import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Where a failure goes when there is no caller to throw it to. */
public final class Failures {
    private static final String LOGGER_NAME = "io.heddle";

    /** The first line sets up the logging and the time zones. If that ran out of memory, they would stay broken for the whole JVM. */
    private static final int FIRST_LOG_BYTES = 2 << 20;

    private static volatile boolean hasLogged;

    private Failures() {}

    /** Gives a failure to the current thread's uncaught-exception handler, as if the thread had died of it. */
    public static void report(Throwable failure) {
        try {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // The JVM too ignores what such a handler throws.
        }
    }

    /** It never throws, since that could make the caller lose a task that it has already taken. */
    public static void log(Level level, String message, @Nullable Throwable failure) {
        try {
            if (!hasLogged) {
                HeapRoom.require(FIRST_LOG_BYTES);
            }
            // The overload that takes a throwable does not treat the message as a format.
            System.getLogger(LOGGER_NAME).log(level, message, failure);
            if (level != Level.DEBUG) {
                hasLogged = true;
            }
        } catch (Throwable brokenLogger) {
            if (level != Level.DEBUG) {
                reportUnlogged(message, failure != null ? failure : brokenLogger);
            }
        }
    }

    private static void reportUnlogged(String message, Throwable failure) {
        try {
            HeapRoom.require();
            report(new IllegalStateException(message, failure));
        } catch (VirtualMachineError noRoom) {
            // Printing a stack trace now could leave that broken too.
        }
    }

    /** Throws any throwable unwrapped, even a checked one. It never returns. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException unchecked(Throwable failure) throws T {
        throw (T) failure;
    }

    /** Attaches a second failure to the one that is being reported. */
    public static void attach(Throwable reported, Throwable second) {
        try {
            if (second != reported) {
                reported.addSuppressed(second);
            }
        } catch (OutOfMemoryError noRoomForIt) {
            // The first failure still has to be reported.
        }
    }
}
