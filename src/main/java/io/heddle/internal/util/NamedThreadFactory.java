package io.heddle.internal.util;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes the threads of a builder's pool. A thread normally inherits from whichever caller happens to start it, and
 * could keep that caller's application in memory. These inherit no class loader, thread-locals, group or priority from
 * it.
 */
public final class NamedThreadFactory implements ThreadFactory {
    /** Until Java 24, a thread keeps the protection domain, and so the loader, of each class on its creator's stack. */
    private static final boolean INHERITS_ACCESS_CONTEXT = Runtime.version().feature() < 24;

    private final String name;
    private final boolean daemon;
    private final @Nullable ThreadGroup group;
    private final @Nullable ClassLoader contextClassLoader;
    private final AtomicLong made = new AtomicLong();

    public NamedThreadFactory(String name, boolean daemon) {
        this(
                name,
                daemon,
                Thread.currentThread().getThreadGroup(),
                Thread.currentThread().getContextClassLoader());
    }

    private NamedThreadFactory(
            String name, boolean daemon, @Nullable ThreadGroup group, @Nullable ClassLoader contextClassLoader) {
        this.name = name;
        this.daemon = daemon;
        this.group = group;
        this.contextClassLoader = contextClassLoader;
    }

    NamedThreadFactory withName(String otherName) {
        return new NamedThreadFactory(otherName, daemon, group, contextClassLoader);
    }

    @Override
    @SuppressWarnings("removal") // Called only on releases that have it.
    public Thread newThread(Runnable worker) {
        if (!INHERITS_ACCESS_CONTEXT) {
            return create(worker);
        }
        // Not a lambda, since a JVM's first one takes longer than making a pool.
        return AccessController.doPrivileged(new PrivilegedAction<Thread>() {
            @Override
            public Thread run() {
                return create(worker);
            }
        });
    }

    /**
     * Before Java 19 a group can be destroyed, as a daemon group is when its last thread ends. Then its parent is used.
     */
    private static Thread newThreadIn(@Nullable ThreadGroup group, Runnable worker, String name) {
        try {
            return new Thread(group, worker, name, 0, false);
        } catch (IllegalThreadStateException destroyed) {
            if (group == null) {
                throw destroyed;
            }
            return newThreadIn(group.getParent(), worker, name);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // This undoes an inherited priority.
    private Thread create(Runnable worker) {
        Thread thread = newThreadIn(group, worker, name + "-" + made.incrementAndGet());
        thread.setDaemon(daemon);
        thread.setPriority(Thread.NORM_PRIORITY);
        thread.setContextClassLoader(contextClassLoader);
        return thread;
    }
}
