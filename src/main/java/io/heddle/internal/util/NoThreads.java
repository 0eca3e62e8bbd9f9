package io.heddle.internal.util;

import java.util.concurrent.ThreadFactory;

/** The thread factory of a JDK pool that only lends its type or its methods, and must never start a thread. */
public final class NoThreads implements ThreadFactory {
    public static final ThreadFactory FACTORY = new NoThreads();

    private NoThreads() {}

    @Override
    public Thread newThread(Runnable worker) {
        throw new AssertionError("A method of the JDK's pool was not overridden, and tried to start a thread");
    }
}
