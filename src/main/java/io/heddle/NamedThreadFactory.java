package io.heddle;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The builders' threads. Whichever caller happens to cause a thread's start, the thread takes nothing from it: no class
 * loader, thread-locals, group or priority. Otherwise it would keep that caller's application in memory.
 */
final class NamedThreadFactory implements ThreadFactory {
    /** Until Java 24, a thread keeps the protection domain, and so the loader, of each class on its creator's stack. */
    private static final boolean INHERITS_ACCESS_CONTEXT = Runtime.version().feature() < 24;

    private final String name;
    private final boolean daemon;
    private final @Nullable ThreadGroup group = Thread.currentThread().getThreadGroup();
    private final @Nullable ClassLoader contextClassLoader =
            Thread.currentThread().getContextClassLoader();
    private final AtomicLong made = new AtomicLong();

    NamedThreadFactory(String name, boolean daemon) {
        this.name = name;
        this.daemon = daemon;
    }

    @Override
    @SuppressWarnings("removal") // Called only on releases that have it.
    public Thread newThread(Runnable worker) {
        return INHERITS_ACCESS_CONTEXT
                ? AccessController.doPrivileged((PrivilegedAction<Thread>) () -> create(worker))
                : create(worker);
    }

    @SuppressWarnings("ThreadPriorityCheck") // This undoes an inherited priority.
    private Thread create(Runnable worker) {
        Thread thread = new Thread(group, worker, name + "-" + made.incrementAndGet(), 0, false);
        thread.setDaemon(daemon);
        thread.setPriority(Thread.NORM_PRIORITY);
        thread.setContextClassLoader(contextClassLoader);
        return thread;
    }
}
