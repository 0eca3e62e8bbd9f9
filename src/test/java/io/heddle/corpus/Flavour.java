package io.heddle.corpus;

/** The kinds of pool that a scenario can be played on. */
enum Flavour {
    DROP_IN,
    BUILDER,
    VIRTUAL;

    boolean isAvailable() {
        return this != VIRTUAL || Runtime.version().feature() >= 21;
    }
}
