package io.heddle.internal.util;

import java.lang.ref.Cleaner;
import org.jspecify.annotations.Nullable;

/**
 * The library's one cleaner. Its thread starts on first use, and ends when the library is unloaded. The JDK makes that
 * thread, and gives it neither the class loader nor the thread-locals of the caller.
 *
 * <p>Every pool depends on that one thread, so an action must never run a user's code: no listener, logger, thread
 * factory or method of a throwable. It starts a thread for those.
 */
public final class SharedCleaner {
    /** Made lazily: if its thread failed to start in a static initializer, this class would stay unusable. */
    @GuardedBy("SharedCleaner.class")
    private static @Nullable Cleaner cleaner;

    private SharedCleaner() {}

    public static synchronized Cleaner cleaner() {
        if (cleaner == null) {
            cleaner = Cleaner.create();
        }
        return cleaner;
    }

    public static void afterNextCollection(Runnable action) {
        cleaner().register(new Object(), action);
    }
}
