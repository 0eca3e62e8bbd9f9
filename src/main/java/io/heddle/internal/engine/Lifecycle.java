package io.heddle.internal.engine;

import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.util.GuardedBy;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Moves a pool through its run states, tells the workers of each step, and terminates the pool when the last worker has
 * gone.
 *
 * <p>Its lock is also the lock of the {@code WorkerSet}. So no worker joins or leaves while the workers are being
 * interrupted, or between the last look at the queue and termination. No user code runs under it, apart from a queue's.
 */
public final class Lifecycle {
    final ReentrantLock lock = new HeapSafeLock();

    private final CountDownLatch termination = new CountDownLatch(1);
    private final PoolState state;
    private final WorkerList workerList;
    private final PendingWork work;
    private final PoolListener listener;
    private final PoolHooks hooks;

    /**
     * How many calls that shut the pool down are still clearing its queue. The pool does not terminate until they end.
     */
    @GuardedBy("lock")
    private int shutdownsInProgress;

    /** Null unless a caller wants to know which tasks a stop interrupts. */
    @GuardedBy("lock")
    private @Nullable List<Worker> workersAtStop;

    public Lifecycle(PoolState state, WorkerList workerList, PendingWork work, PoolListener listener, PoolHooks hooks) {
        this.state = state;
        this.workerList = workerList;
        this.work = work;
        this.listener = listener;
        this.hooks = hooks;
    }

    /** Makes each idle worker look at the run state and the limits again. */
    public void interruptIdle() {
        lock.lock();
        try {
            for (Worker worker = workerList.newest(); worker != null; worker = worker.older) {
                worker.interruptIfIdle();
            }
        } finally {
            lock.unlock();
        }
    }

    void interruptIfIdle(Worker worker) {
        lock.lock();
        try {
            worker.interruptIfIdle();
        } finally {
            lock.unlock();
        }
    }

    /**
     * Shuts the pool down, or with {@code now} stops it and interrupts every worker. The pool does not terminate before
     * the caller has called {@link #endShutdown}, which it must do even if this throws.
     */
    void beginShutdown(boolean now) {
        lock.lock();
        try {
            shutdownsInProgress++;
            if (now) {
                if (workersAtStop != null && !state.isStopped()) {
                    workersAtStop = workerList.members();
                }
                state.stop();
                for (Worker worker = workerList.newest(); worker != null; worker = worker.older) {
                    worker.interrupt();
                }
            } else {
                state.shutDown();
            }
        } finally {
            lock.unlock();
        }
    }

    void noteWorkersAtStop() {
        lock.lock();
        try {
            workersAtStop = workersAtStop == null ? List.of() : workersAtStop;
        } finally {
            lock.unlock();
        }
    }

    List<Worker> takeWorkersAtStop() {
        lock.lock();
        try {
            List<Worker> workers = workersAtStop;
            workersAtStop = null;
            return workers == null ? List.of() : workers;
        } finally {
            lock.unlock();
        }
    }

    /** Ends what {@link #beginShutdown} began. The caller must then call {@link #workMayBeOver}. */
    void endShutdown() {
        lock.lock();
        try {
            shutdownsInProgress--;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Call this after anything that may have left the pool without work or without workers. Idle workers that stayed
     * only for queued tasks would otherwise wait on, so this wakes them. The last one to retire calls this too, and
     * terminates the pool.
     */
    void workMayBeOver() {
        if (work.releasesKeptWorker()) {
            interruptIdle();
        }
        if (!state.isRunning() && state.workerCount() == 0 && tryTidy()) {
            terminate();
        }
    }

    private void terminate() {
        try {
            announceTermination();
        } finally {
            state.terminate();
            termination.countDown();
        }
    }

    private boolean tryTidy() {
        lock.lock();
        try {
            return shutdownsInProgress == 0 && !work.exists() && state.tryTidy();
        } finally {
            lock.unlock();
        }
    }

    /** Tells whether a task that is already in the queue keeps the pool from terminating until it has run. */
    boolean willRunQueuedTasks() {
        if (!state.isRunning()) {
            // A thread that found the queue empty before the task arrived may be about to terminate the pool.
            awaitChangeInProgress();
        }
        return !state.isStopped();
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return state.isTerminated() || (nanos > 0 && termination.await(nanos, TimeUnit.NANOSECONDS));
    }

    /** Waits for the thread that holds the lock, which may be interrupting workers or changing the run state. */
    @SuppressWarnings("LockNotBeforeTry") // There is nothing to try.
    void awaitChangeInProgress() {
        lock.lock();
        lock.unlock();
    }

    private void announceTermination() {
        try {
            listener.poolTerminated();
        } finally {
            hooks.announceTermination();
        }
    }
}
