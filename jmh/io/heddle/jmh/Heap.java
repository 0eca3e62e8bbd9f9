package io.heddle.jmh;

import java.lang.management.ManagementFactory;

/** Measures the heap that is still reachable. */
final class Heap {
    private static final long FINALIZER_MILLIS = 20;

    private Heap() {}

    /** Collects twice, because some objects, such as a stopped wheel's timers, are freed only after a finalizer. */
    static long liveBytes() throws InterruptedException {
        System.gc();
        Thread.sleep(FINALIZER_MILLIS);
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
