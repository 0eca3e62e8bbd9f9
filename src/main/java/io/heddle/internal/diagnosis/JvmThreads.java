package io.heddle.internal.diagnosis;

import io.heddle.internal.sync.Parker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import org.jspecify.annotations.Nullable;

/** What the JVM tells about a thread without stopping it. It tells nothing about a virtual one, or without {@code java.management}. */
@SuppressWarnings("deprecation") // The replacement for getId came with Java 19.
final class JvmThreads {
    /** What a thread waits for, and the thread that has it, if it is a lock. */
    record Wait(String object, @Nullable String owner) {}

    private JvmThreads() {}

    private static boolean knowsOf(Thread thread) {
        return !Parker.isVirtual(thread)
                && ModuleLayer.boot().findModule("java.management").isPresent();
    }

    /** Returns -1 if it is not known. */
    static long processorNanos(Thread thread) {
        return knowsOf(thread) && ManagementFactory.getThreadMXBean().isThreadCpuTimeSupported()
                ? ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())
                : -1;
    }

    static @Nullable Wait waitOf(Thread thread) {
        ThreadInfo info = infoOf(thread);
        return info == null || info.getLockName() == null
                ? null
                : new Wait(info.getLockName(), info.getLockOwnerName());
    }

    /** Says yes if it is not known. */
    static boolean mayBeInNativeCode(Thread thread) {
        ThreadInfo info = infoOf(thread);
        return info == null || info.isInNative();
    }

    private static @Nullable ThreadInfo infoOf(Thread thread) {
        return knowsOf(thread) ? ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()) : null;
    }
}
