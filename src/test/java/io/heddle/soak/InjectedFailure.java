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

    boolean isFrom(Source suspect) {
        return source == suspect;
    }
}
