package io.heddle.jmh;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The CPU time of the threads started after this clock was made: a pool's workers, and any helpers or carriers.
 *
 * <p>It adds up the threads' own clocks, which on Linux count nanoseconds where the process's clock ticks every 10 ms.
 * The JVM's compiler and collector threads are not counted.
 */
final class PoolCpuClock {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Set<Long> olderThreads =
            LongStream.of(threads.getAllThreadIds()).boxed().collect(Collectors.toSet());

    /** Keeps the last reading of a thread that has ended, so that the total never falls. */
    private final Map<Long, Long> nanosByThread = new HashMap<>();

    long nanos() {
        for (long thread : threads.getAllThreadIds()) {
            if (!olderThreads.contains(thread)) {
                nanosByThread.merge(thread, Math.max(0, threads.getThreadCpuTime(thread)), Math::max);
            }
        }
        return nanosByThread.values().stream().mapToLong(Long::longValue).sum();
    }
}
