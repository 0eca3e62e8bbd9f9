package io.heddle;

import java.lang.ref.Cleaner;

/** The library's one cleaner. Its thread starts on first use, and ends when the library is unloaded. */
final class Cleanups {
    static final Cleaner CLEANER = Cleaner.create();

    private Cleanups() {}
}
