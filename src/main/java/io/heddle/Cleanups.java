package io.heddle;

import java.lang.ref.Cleaner;
import org.jspecify.annotations.Nullable;

/** The library's one cleaner. Its thread starts on first use, and ends when the library is unloaded. */
final class Cleanups {
    /** Not a constant, or one failure to start the thread would break this class for good. */
    @GuardedBy("Cleanups.class")
    private static @Nullable Cleaner cleaner;

    private Cleanups() {}

    static synchronized Cleaner cleaner() {
        if (cleaner == null) {
            cleaner = Cleaner.create();
        }
        return cleaner;
    }
}
