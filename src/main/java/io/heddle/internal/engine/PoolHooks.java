package io.heddle.internal.engine;

import org.jspecify.annotations.Nullable;

/** The protected methods of a public pool, which the engine calls back. None is called under a lock of the engine. */
public interface PoolHooks {
    void beforeExecute(Thread thread, Runnable task);

    void afterExecute(Runnable task, @Nullable Throwable failure);

    void terminated();

    /**
     * Calls {@code shutdown} on the pool's JDK superclass, which has no workers or tasks and so calls
     * {@code terminated} at once.
     */
    void shutDownSuperclass();

    boolean isSuperclassTerminated();

    /**
     * Calls {@code terminated} exactly once. The JDK superclass may have registered itself with the JVM, and undoes
     * that only when it terminates. So the call goes through the superclass, and is made directly only if that fails.
     */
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
