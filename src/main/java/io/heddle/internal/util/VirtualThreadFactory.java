package io.heddle.internal.util;

import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes the virtual threads of a builder's pool, which inherit nothing from the thread that starts them. The library is
 * compiled for Java 17, so it sets the JDK's factory up by reflection.
 */
public final class VirtualThreadFactory implements ThreadFactory {
    private static final int FIRST_RELEASE = 21;

    private final ThreadFactory threads;
    private final @Nullable ClassLoader contextClassLoader =
            Thread.currentThread().getContextClassLoader();

    public VirtualThreadFactory(String name) {
        try {
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("name", String.class, long.class).invoke(builder, name + "-", 1L);
            type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
            threads = (ThreadFactory) type.getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(
                    "This Java lacks a method that virtual threads have had since release 21", impossible);
        }
    }

    public static void requireSupport() {
        if (Runtime.version().feature() < FIRST_RELEASE) {
            throw new UnsupportedOperationException("virtualThreads needs Java " + FIRST_RELEASE
                    + " or later, but this is Java " + Runtime.version().feature());
        }
    }

    @Override
    public Thread newThread(Runnable worker) {
        Thread thread = threads.newThread(worker);
        thread.setContextClassLoader(contextClassLoader);
        return thread;
    }
}
