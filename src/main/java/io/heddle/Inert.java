package io.heddle;

import java.util.concurrent.ThreadFactory;

/** What the JDK's superclasses are given. They lend their type, and must never start a thread or hold a task. */
final class Inert {
    static final ThreadFactory THREAD_FACTORY = worker -> {
        throw new AssertionError("A method of the JDK's pool was not overridden, and tried to start a thread");
    };

    private Inert() {}
}
