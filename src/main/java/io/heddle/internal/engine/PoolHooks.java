package io.heddle.internal.engine;

import org.jspecify.annotations.Nullable;

/** The protected methods of a public pool, which the engine calls back. None is called under a lock of the engine. */
public interface PoolHooks {
    void beforeExecute(Thread thread, Runnable task);

    void afterExecute(Runnable task, @Nullable Throwable failure);

    void terminated();

    /** Calls {@code shutdown} on the pool's superclass. That is empty, so it calls {@code terminated} at once. */
    void shutDownSuperclass();

    boolean isSuperclassTerminated();

    /** Calls {@code terminated} once, if it can through the superclass, which then closes what it told the JVM of. */
    default void announceTermination() {
        try {
            shutDownSuperclass();
        } catch (SecurityException | VirtualMachineError failure) {
            if (isSuperclassTerminated()) {
                throw failure;
            }
            terminated();
        }
    }
}
