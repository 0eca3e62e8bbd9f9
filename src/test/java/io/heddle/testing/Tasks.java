package io.heddle.testing;

import java.util.concurrent.Callable;

/** Stock tasks. */
public final class Tasks {
    @SuppressWarnings("UnnecessaryLambda") // Tests rely on its identity.
    public static final Runnable NOTHING = () -> {};

    private Tasks() {}

    /** A task that throws the given object, even if it is a checked exception. */
    public static Runnable throwing(Throwable failure) {
        return () -> {
            throw sneakyThrow(failure);
        };
    }

    public static <T> Callable<T> failing(Exception failure) {
        return () -> {
            throw failure;
        };
    }

    /** Throws a checked exception past the compiler. It never returns; the return type lets callers write throw. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException sneakyThrow(Throwable failure) throws T {
        throw (T) failure;
    }
}
