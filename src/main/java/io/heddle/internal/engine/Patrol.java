package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Text;
import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Checks a pool periodically, from a daemon thread that exists only while it is {@linkplain #isNeeded needed}.
 *
 * <p>The thread must not end just as the pool comes to need it. So whoever causes the need then reads {@code hasThread},
 * which is 1 while there is a thread, and the thread clears {@code hasThread} and then looks for a need once more. Either
 * the thread carries on, or another is started.
 *
 * <p>The thread stays for some time after the last need. Otherwise occasional short tasks could each have to start one.
 */
public abstract class Patrol implements Runnable, PoolListener {
    private static final long RETRY_NANOS = 100_000_000;
    private static final long LINGER_NANOS = 100_000_000;

    protected final WorkerList workerList;
    private final AtomicInteger hasThread = new AtomicInteger();
    private final String poolName;
    private final String job;
    private final ThreadFactory threads;
    private volatile @Nullable Thread thread;
    private volatile boolean stopped;

    /** Only the patrol's thread uses it. */
    private long lastNeeded;

    protected Patrol(String job, HelperThreads helpers, WorkerList workerList) {
        poolName = helpers.poolName();
        this.job = job;
        this.workerList = workerList;
        threads = helpers.forJob(job);
    }

    /** Looks once, and returns how many nanoseconds to wait before the next look. One thread calls it at a time. */
    protected abstract long look();

    /** Called when the thread may be about to end. A subclass drops what it kept between looks. */
    protected void aboutToEnd() {}

    /** Called, on the thread that asked for it, when the thread could not be started. It must not throw. */
    protected void couldNotStart() {}

    protected final boolean isRunning() {
        return hasThread.get() != 0;
    }

    /** Starts the thread if there is none. It never throws, since that would disrupt the calling worker's task. */
    protected final void ensureRunning() {
        if (hasThread.get() == 0 && hasThread.compareAndSet(0, 1)) {
            try {
                threads.newThread(this).start();
            } catch (Throwable failure) {
                // The next to ask tries again.
                couldNotStart();
                hasThread.set(0);
                warn(failure);
            }
        }
    }

    private void warn(Throwable failure) {
        try {
            Failures.log(Level.WARNING, Text.title(poolName) + " could not start its " + job + " thread", failure);
        } catch (VirtualMachineError noRoomToSaySo) {
            // There is no memory or stack to log with, and the worker's task must still run.
        }
    }

    /** Ends the wait for the next look. */
    public final void lookNow() {
        Thread current = thread;
        if (current != null) {
            Parker.system.unpark(current);
        }
    }

    @Override
    public void poolTerminated() {
        stopped = true;
        lookNow();
    }

    @Override
    public final void run() {
        thread = Thread.currentThread();
        lastNeeded = Parker.system.nanoTime();
        do {
            long interval;
            try {
                interval = look();
            } catch (Throwable failure) {
                // The heap may be full, or a queue's iterator may have thrown. A later look may fare better.
                interval = RETRY_NANOS;
            }
            // A listener may leave an interrupt behind, which would end every park at once.
            Thread.interrupted();
            if (!stopped) {
                Parker.system.park(this, interval);
            }
        } while (!stopped && keepsThread());
    }

    private boolean keepsThread() {
        long now = Parker.system.nanoTime();
        if (isNeeded()) {
            lastNeeded = now;
        }
        if (now - lastNeeded < LINGER_NANOS) {
            return true;
        }
        aboutToEnd();
        hasThread.set(0);
        return isNeeded() && hasThread.compareAndSet(0, 1);
    }

    /** Tells whether there is anything to check. Unless a subclass knows better, that is while a worker is busy. */
    protected boolean isNeeded() {
        for (Worker worker = workerList.newest(); worker != null; worker = worker.older) {
            if (worker.isBusy()) {
                return true;
            }
        }
        return false;
    }
}
