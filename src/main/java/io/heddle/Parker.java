package io.heddle;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.locks.LockSupport;

/** The seam for waiting and for time. Tests and model checkers put a subclass in its place. */
class Parker {
    /** A wait of this many nanoseconds has no time limit. */
    static final long FOREVER = Long.MAX_VALUE;

    private static final boolean MULTIPROCESSOR = Runtime.getRuntime().availableProcessors() > 1;
    private static final MethodHandle IS_VIRTUAL = findIsVirtual();

    /** The real thing. The model checker replaces it before it makes any pool, and nothing else may. */
    static Parker system = new Parker();

    long nanoTime() {
        return System.nanoTime();
    }

    /** Waits for an unpark, an interrupt or the given time. May also return for no reason. */
    void park(Object blocker, long nanos) {
        if (nanos == FOREVER) {
            LockSupport.park(blocker);
        } else {
            LockSupport.parkNanos(blocker, nanos);
        }
    }

    /** Parks even if the thread is interrupted, which would end an ordinary park at once. The interrupt stays set. */
    final void parkKeepingInterrupt(Object blocker, long nanos) {
        boolean interrupted = Thread.interrupted();
        park(blocker, nanos);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Tells whether the current thread could spin without holding up the thread that it waits for. */
    boolean maySpin() {
        try {
            return MULTIPROCESSOR && !(boolean) IS_VIRTUAL.invokeExact(Thread.currentThread());
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new LinkageError("Thread.isVirtual declares no exception", checked);
        }
    }

    /** Returns the time at which a wait of {@code nanos} ends, for {@link #remaining}. */
    final long deadline(long nanos) {
        return nanos == FOREVER ? 0 : nanoTime() + Math.max(nanos, 0);
    }

    /** Returns what is left of a wait of {@code nanos}. An endless wait never reads the clock. */
    final long remaining(long nanos, long deadline) {
        return nanos == FOREVER ? FOREVER : deadline - nanoTime();
    }

    private static MethodHandle findIsVirtual() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
        } catch (ReflectiveOperationException beforeVirtualThreads) {
            return MethodHandles.dropArguments(MethodHandles.constant(boolean.class, false), 0, Thread.class);
        }
    }
}
