package io.heddle.testing;

import java.util.concurrent.ThreadFactory;

/** Virtual threads for tests that are compiled for Java 17. */
public final class VirtualThreads {
    private VirtualThreads() {}

    public static ThreadFactory factory() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }
}
