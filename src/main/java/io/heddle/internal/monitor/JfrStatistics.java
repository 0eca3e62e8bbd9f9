package io.heddle.internal.monitor;

import io.heddle.internal.util.GuardedBy;
import io.heddle.internal.util.HeapRoom;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import org.jspecify.annotations.Nullable;

/**
 * Emits the periodic statistics of every pool that has a worker, from the recorder's own thread. The hook is registered
 * with the recorder only while there is such a pool, so it keeps neither an abandoned pool nor the library in memory.
 *
 * <p>Each worker reports its own start and stop, and neither call throws. Entries are keyed by thread, so a worker
 * whose start went unrecorded for lack of memory cannot remove another's entry when it stops, and stopping needs no
 * memory.
 *
 * <p>Listening for the first recording loads much of the recorder, which would delay a JVM's first task. So unless the
 * recorder is already running, a short-lived thread starts listening a second later.
 *
 * <p>The recorder calls the hook while holding locks of its own, which could deadlock with ours. The hook therefore
 * takes only the lock of {@code WORKERS}, under which nothing calls the recorder.
 */
final class JfrStatistics implements Runnable {
    /** A pool that can emit its statistics. */
    interface Source {
        void emitStatistics();
    }

    private static final long DELAY_MILLIS = 1_000;
    private static final Object HOOK_LOCK = new Object();

    @GuardedBy("WORKERS")
    private static final IdentityHashMap<Thread, Source> WORKERS = new IdentityHashMap<>();

    @GuardedBy("HOOK_LOCK")
    private static @Nullable Hook hook;

    @GuardedBy("HOOK_LOCK")
    private static boolean mayDelay = true;

    /** The thread that is to add the hook later. */
    @GuardedBy("HOOK_LOCK")
    private static @Nullable Thread delay;

    private JfrStatistics() {}

    static void workerStarted(Source pool) {
        try {
            synchronized (WORKERS) {
                WORKERS.put(Thread.currentThread(), pool);
            }
            updateHook();
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    static void workerStopped(Source pool) {
        try {
            synchronized (WORKERS) {
                if (WORKERS.get(Thread.currentThread()) == pool) {
                    WORKERS.remove(Thread.currentThread());
                }
            }
            updateHook();
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    /**
     * Adds the hook if any pool has a worker, and removes it if none has. If a step fails, the next call repeats it.
     */
    private static void updateHook() {
        synchronized (HOOK_LOCK) {
            boolean isWanted;
            synchronized (WORKERS) {
                isWanted = !WORKERS.isEmpty();
            }
            if (isWanted && !FlightRecorder.isInitialized() && isDelayed()) {
                return;
            }
            mayDelay = false;
            if (delay != null) {
                delay.interrupt();
                delay = null;
            }
            if (hook != null && !(isWanted && hook.isOpen())) {
                hook.close();
                hook = null;
            }
            if (hook == null && isWanted) {
                HeapRoom.require();
                hook = new Hook();
                hook.open();
            }
        }
    }

    @GuardedBy("HOOK_LOCK")
    private static boolean isDelayed() {
        if (mayDelay) {
            Thread thread = new Thread(null, new JfrStatistics(), "heddle-flight-recorder", 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(null);
            thread.start();
            delay = thread;
            mayDelay = false;
        }
        return delay != null;
    }

    /** Adds the hook after the delay. */
    @Override
    public void run() {
        try {
            Thread.sleep(DELAY_MILLIS);
        } catch (InterruptedException noLongerNeeded) {
            // If somebody else interrupted it, the hook is only early.
        }
        try {
            synchronized (HOOK_LOCK) {
                delay = null;
                updateHook();
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    /**
     * The recorder may start while this is being closed, which must not leave the hook registered. The listener adds
     * the hook and then reads {@code closed}, while {@code close} writes that and then removes the hook, so one of them
     * removes it.
     */
    private static final class Hook implements FlightRecorderListener, Runnable {
        private volatile boolean listens;
        private volatile boolean closed;

        void open() {
            FlightRecorder.addListener(this);
            listens = true;
        }

        boolean isOpen() {
            return listens && !closed;
        }

        void close() {
            closed = true;
            FlightRecorder.removeListener(this);
            if (FlightRecorder.isInitialized()) {
                FlightRecorder.removePeriodicEvent(this);
            }
        }

        /** Must not throw, or the exception would reach whoever starts the first recording. */
        @Override
        public void recorderInitialized(FlightRecorder recorder) {
            try {
                if (JfrEvents.areDefined()) {
                    JfrEvents.addStatisticsHook(this);
                }
                if (closed) {
                    FlightRecorder.removePeriodicEvent(this);
                }
            } catch (Throwable failure) {
                closed = true;
                LostEvents.note(failure);
            }
        }

        @Override
        public void run() {
            Set<Source> pools;
            synchronized (WORKERS) {
                pools = new HashSet<>(WORKERS.values());
            }
            for (Source pool : pools) {
                try {
                    pool.emitStatistics();
                } catch (Throwable failure) {
                    // One pool's queue may throw. The others' statistics are still due.
                    LostEvents.note(failure);
                }
            }
        }
    }
}
