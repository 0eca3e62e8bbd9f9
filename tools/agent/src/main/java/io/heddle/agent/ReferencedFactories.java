package io.heddle.agent;

import java.lang.invoke.MethodHandle;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * What a method reference to the fixed or the cached factory is pointed at. These make Heddle's pool with the queue that the JDK's would
 * have. The first argument is that pool's constructor, from whichever copy of Heddle the referring class uses.
 */
public final class ReferencedFactories {
    private ReferencedFactories() {}

    /** Called only by rewritten classes. */
    public static ExecutorService newFixedThreadPool(MethodHandle constructor, int size) throws Throwable {
        return newFixedThreadPool(constructor, size, Executors.defaultThreadFactory());
    }

    /** Called only by rewritten classes. */
    public static ExecutorService newFixedThreadPool(MethodHandle constructor, int size, ThreadFactory threads)
            throws Throwable {
        return (ExecutorService)
                constructor.invoke(size, size, 0L, TimeUnit.SECONDS, new LinkedBlockingQueue<Runnable>(), threads);
    }

    /** Called only by rewritten classes. */
    public static ExecutorService newCachedThreadPool(MethodHandle constructor) throws Throwable {
        return newCachedThreadPool(constructor, Executors.defaultThreadFactory());
    }

    /** Called only by rewritten classes. */
    public static ExecutorService newCachedThreadPool(MethodHandle constructor, ThreadFactory threads)
            throws Throwable {
        return (ExecutorService) constructor.invoke(
                0,
                Integer.MAX_VALUE,
                Factories.CACHED_KEEP_ALIVE_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<Runnable>(),
                threads);
    }
}
