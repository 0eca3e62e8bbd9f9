package io.heddle.soak;

/** A failure that the soak throws on purpose. Any other that turns up is a fault. */
final class InjectedFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Source {
        TASK,
        HOOK,
        FACTORY
    }

    private final Source source;

    InjectedFailure(Source source) {
        super("injected into a " + source, null, true, false);
        this.source = source;
    }

    /** Marks a failure of the kind that the JVM throws when it cannot start a thread as one that was meant. */
    static <T extends Throwable> T markAsFactorys(T failure) {
        failure.initCause(new InjectedFailure(Source.FACTORY));
        return failure;
    }

    /** Returns the injected failure that this is or was marked with, or null if it is a fault. */
    static InjectedFailure behind(Throwable failure) {
        boolean mayBeMarked = failure instanceof OutOfMemoryError || failure instanceof IllegalThreadStateException;
        return (mayBeMarked ? failure.getCause() : failure) instanceof InjectedFailure injected ? injected : null;
    }

    static boolean isFactorys(Throwable failure) {
        InjectedFailure injected = behind(failure);
        return injected != null && injected.isFrom(Source.FACTORY);
    }

    boolean isFrom(Source suspect) {
        return source == suspect;
    }
}
