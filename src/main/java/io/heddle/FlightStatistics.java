package io.heddle;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import org.jspecify.annotations.Nullable;

/**
 * Emits the periodic statistics of every pool that has a worker, from the recorder's own thread. The JVM refers to this
 * only while there is such a pool, so it keeps neither an abandoned pool nor the library in memory.
 *
 * <p>The recorder calls its listeners under locks of its own, so the callback takes none of ours. It adds the hook and
 * then reads {@code closed}; closing writes that and then removes the hook. One of the two removes it.
 */
final class FlightStatistics implements FlightRecorderListener, Runnable {
    private static final ReentrantLock LOCK = new ReentrantLock();

    @GuardedBy("LOCK")
    private static @Nullable FlightStatistics current;

    /** Each pool's number of workers. */
    private final Map<Observation, Integer> pools = new ConcurrentHashMap<>();

    private volatile boolean closed;

    static void workerStarted(Observation pool) {
        LOCK.lock();
        try {
            if (current == null) {
                current = new FlightStatistics();
                FlightRecorder.addListener(current);
            }
            current.pools.merge(pool, 1, Integer::sum);
        } finally {
            LOCK.unlock();
        }
    }

    static void workerStopped(Observation pool) {
        LOCK.lock();
        try {
            if (current != null) {
                current.pools.computeIfPresent(pool, (key, workers) -> workers == 1 ? null : workers - 1);
                if (current.pools.isEmpty()) {
                    current.close();
                    current = null;
                }
            }
        } finally {
            LOCK.unlock();
        }
    }

    private void close() {
        closed = true;
        FlightRecorder.removeListener(this);
        if (FlightRecorder.isInitialized()) {
            FlightRecorder.removePeriodicEvent(this);
        }
    }

    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        FlightRecorder.addPeriodicEvent(FlightEvents.Statistics.class, this);
        if (closed) {
            FlightRecorder.removePeriodicEvent(this);
        }
    }

    @Override
    public void run() {
        pools.keySet().forEach(Observation::emitStatistics);
    }
}
