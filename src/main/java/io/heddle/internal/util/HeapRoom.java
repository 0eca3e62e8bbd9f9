package io.heddle.internal.util;

import java.lang.ref.Reference;

/**
 * Makes sure of some memory before the first use of code that has static initializers. A class whose initializer runs
 * out of memory stays unusable for the life of the JVM, and the rest of the application may need that class too.
 */
public final class HeapRoom {
    private static final int BYTES = 256 * 1024;

    private HeapRoom() {}

    /** Throws {@link OutOfMemoryError} unless 256 KB are free. */
    public static void require() {
        require(BYTES);
    }

    @SuppressWarnings("ReachabilityFenceUsage") // The fence only keeps the compiler from dropping the allocation.
    static void require(int bytes) {
        Reference.reachabilityFence(new byte[bytes]);
    }
}
