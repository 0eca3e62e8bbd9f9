package io.heddle.jmh;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** Each {@link Maker}, for benchmarks with more threads than an operating system allows. They need JDK 21. */
public enum VirtualMaker implements Peer {
    JDK,
    HEDDLE,
    HEDDLE_BUILDER;

    @Override
    public boolean isAvailable() {
        return Pool.VIRTUAL.isAvailable();
    }

    ThreadPoolExecutor fixed(int workers, int capacity) {
        return Maker.valueOf(name()).fixed(workers, capacity, virtualThreads());
    }

    static ThreadFactory virtualThreads() {
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Virtual threads need JDK 21", e);
        }
    }
}
