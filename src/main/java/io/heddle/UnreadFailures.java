package io.heddle;

/** The failures in one pool's futures that nobody has read. */
final class UnreadFailures {
    private final Options options;

    UnreadFailures(Options options) {
        this.options = options;
    }

    Options options() {
        return options;
    }

    /** Called once, on the thread that terminates the pool, before anyone can see that it has terminated. */
    void poolTerminated() {}
}
