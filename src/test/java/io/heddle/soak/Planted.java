package io.heddle.soak;

/** A failure that the soak causes on purpose. Any other is a fault. */
final class Planted extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Source {
        TASK,
        HOOK,
        FACTORY
    }

    final Source source;

    Planted(Source source) {
        super("planted in a " + source, null, true, false);
        this.source = source;
    }
}
