package io.heddle.internal.sync;

import java.util.concurrent.locks.LockSupport;

/** Parks threads and reads the clock. It has no state, and tests and model checkers substitute a subclass. */
public class Parker {
    /** A wait of this many nanoseconds has no time limit. */
    public static final long FOREVER = Long.MAX_VALUE;

    private static final long HEAD_START_NANOS = 3_000;
    private static final long FULL_HEAP_PAUSE_NANOS = 5_000_000;
    private static final boolean MULTIPROCESSOR = Processors.COUNT > 1;

    /** The instance that pools use. Only the model checker may replace it, and only before it makes any pool. */
    public static Parker system = new Parker();

    static {
        // Linking a JDK class on first use needs memory. Do it now, as the heap may be full at the first real wake-up.
        LockSupport.unpark(null);
        isVirtual(Thread.currentThread());
    }

    public long nanoTime() {
        return System.nanoTime();
    }

    /** Waits for an unpark, an interrupt or the given time. May also return for no reason. */
    public void park(Object blocker, long nanos) {
        if (nanos == FOREVER) {
            LockSupport.park(blocker);
        } else {
            LockSupport.parkNanos(blocker, nanos);
        }
    }

    /** Parks even if the thread is interrupted, which would end an ordinary park at once. The interrupt stays set. */
    public final void parkKeepingInterrupt(Object blocker, long nanos) {
        boolean interrupted = Thread.interrupted();
        park(blocker, nanos);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Tells whether the current thread could spin without holding up the thread that it waits for. */
    public boolean maySpin() {
        return MULTIPROCESSOR && !isVirtual(Thread.currentThread());
    }

    /** Like {@link #maySpin}, which may need memory, for a caller that must not throw. */
    public final boolean maySpinIfKnown() {
        try {
            return maySpin();
        } catch (VirtualMachineError heapIsFull) {
            return false;
        }
    }

    /** Spins without looking at anything but the clock, and returns the time spent. */
    public final long spinFor(long nanos) {
        long start = nanoTime();
        long elapsed;
        do {
            Thread.onSpinWait();
            elapsed = nanoTime() - start;
        } while (elapsed < nanos);
        return elapsed;
    }

    /**
     * A worker that is right behind a submitter takes each cache line away from it, and both crawl. So one that has caught up in the
     * middle of a flood spins for a moment without looking. This returns the time spent.
     */
    public final long letSubmitterGetAhead() {
        return maySpinIfKnown() ? spinFor(HEAD_START_NANOS) : 0;
    }

    /** Returns the time at which a wait of {@code nanos} ends, for {@link #remaining}. */
    public final long deadline(long nanos) {
        return nanos == FOREVER ? 0 : nanoTime() + Math.max(nanos, 0);
    }

    /** Returns what is left of a wait of {@code nanos}. An endless wait never reads the clock. */
    public final long remaining(long nanos, long deadline) {
        return nanos == FOREVER ? FOREVER : deadline - nanoTime();
    }

    /** Java 17 has no {@code Thread.isVirtual}, and a method handle for it would double the time to a first task. */
    public static boolean isVirtual(Thread thread) {
        Class<?> type = thread.getClass();
        return type.getName().endsWith("VirtualThread") && type.getModule() == Thread.class.getModule();
    }

    /** Call this after an {@code OutOfMemoryError} in a step that nobody else would finish, and then try it again. */
    public final void waitForMemory(Object blocker) {
        parkKeepingInterrupt(blocker, FULL_HEAP_PAUSE_NANOS);
    }
}
