package io.heddle;

import org.jspecify.annotations.Nullable;

/** The protected methods of a public pool, which the engine calls back. None is called under a lock of the engine. */
interface Hooks {
    void beforeExecute(Thread thread, Runnable task);

    void afterExecute(Runnable task, @Nullable Throwable failure);

    void terminated();
}
