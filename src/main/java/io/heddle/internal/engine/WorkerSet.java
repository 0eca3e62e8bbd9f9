package io.heddle.internal.engine;

import io.heddle.internal.util.Failures;
import io.heddle.internal.util.GuardedBy;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Starts, replaces and retires a pool's workers.
 *
 * <p>A worker starts in three steps. First a <em>place</em> is reserved, which means that the worker count in
 * {@link PoolState} goes up before any thread exists. Then the worker joins the {@link WorkerList}. Last, its thread
 * calls {@link #checkIn} and is <em>on duty</em>: it is running, and will look at the queue before it retires. Starting
 * can fail, so only the last step proves that the worker will take tasks.
 *
 * <p>The thread factory and {@code Thread.start} run outside the lock, and places are released only under it. Only
 * making a worker and its thread needs memory. Every other step can be taken, or undone, with the heap full.
 *
 * <p>A task must not be left in the queue with no worker. Unless threads cannot be started at all, that does not
 * happen, because each side writes and then reads:
 *
 * <ul>
 *   <li>A submitter queues its task, and then counts the workers on duty ({@link #ensure}).
 *   <li>A worker goes off duty, then looks at the queue, and comes back if it is needed ({@link #tryRetire}).
 *   <li>A submitter that finds only workers that are still starting sets {@code reservationReliedOn}. If they all fail
 *       to start, the thread that holds the last place tries again on its behalf.
 * </ul>
 */
public final class WorkerSet implements Worker.Supervisor {
    /** Limits how often one caller retries a failing thread factory for other submitters. The next one tries afresh. */
    private static final int MAX_ATTEMPTS_FOR_OTHERS = 3;

    private final PoolState state;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final PendingWork work;
    private final Lifecycle lifecycle;
    private final WorkerFactory factory;
    private final StartFailurePolicy startFailures;
    private final ReentrantLock lock;

    @GuardedBy("lock")
    private boolean reservationReliedOn;

    public WorkerSet(
            PoolState state,
            WorkerList workerList,
            SizingPolicy sizing,
            PendingWork work,
            Lifecycle lifecycle,
            WorkerFactory factory,
            StartFailurePolicy startFailures) {
        this.state = state;
        this.workerList = workerList;
        this.sizing = sizing;
        this.work = work;
        this.lifecycle = lifecycle;
        this.factory = factory;
        this.startFailures = startFailures;
        lock = lifecycle.lock;
    }

    /**
     * Reserves a place if the pool is running and has fewer than {@code limit}. The caller must then call
     * {@link #fillPlace}.
     */
    public boolean reservePlace(int limit) {
        return state.tryReserveWorker(limit, false);
    }

    /** Starts a worker for the queue, if there are fewer than {@code limit} and it could have something to do. */
    public boolean startIdle(int limit) {
        return state.tryReserveWorker(limit, work.exists()) && fillPlace(null);
    }

    /**
     * Starts a worker if there are fewer than {@code wanted}. Call this after queueing a task. In a grow-first pool it
     * goes on until there are enough, since another submitter may have counted this new worker as the one for its own
     * task.
     */
    public void ensure(int wanted) {
        int target = wanted;
        while (workerList.onDuty() < target && reserveOrRely(target) && fillPlace(null)) {
            target = sizing.knownNeed();
        }
    }

    /** Like {@link #ensure}, but only if there is work, and a failure to start a thread is reported and not thrown. */
    public void ensureQuietly(int wanted) {
        try {
            if (workerList.onDuty() < wanted && work.exists()) {
                ensure(wanted);
            }
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    /** Calls {@link #ensureQuietly} with the number of workers that the pool should have while a task is waiting. */
    public void ensureForWaitingTaskQuietly() {
        ensureQuietly(sizing.workersForWaitingTask());
    }

    /** Starts a worker beyond the limits, which leaves after this one task unless the pool needs it by then. */
    public boolean startSpare(Runnable task) {
        return state.tryReserveWorker(Integer.MAX_VALUE, true) && fillPlace(task, true);
    }

    /** Tells whether to refuse tasks because no thread is running or starting. A drop-in pool never does. */
    boolean refusesForWantOfThreads() {
        return startFailures.toleratesStartFailure() && state.workerCount() == 0;
    }

    private boolean reserveOrRely(int wanted) {
        lock.lock();
        try {
            if (state.tryReserveWorker(wanted, true)) {
                return true;
            }
            reservationReliedOn = workerList.onDuty() == 0;
            return false;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Starts a worker in a reserved place, or else releases the place. Unless this returns true, the task does not run.
     * A shutdown since the reservation does not undo it.
     */
    public boolean fillPlace(@Nullable Runnable firstTask) {
        return fillPlace(firstTask, false);
    }

    private boolean fillPlace(@Nullable Runnable firstTask, boolean spare) {
        try {
            if (launch(factory.newWorker(this, firstTask, spare), null)) {
                startFailures.threadStarted();
                return true;
            }
        } catch (Throwable failure) {
            giveUpPlace();
            if (!startFailures.toleratesStartFailure() || !relyOnOthers()) {
                throw failure;
            }
            startFailures.carriedOn(failure);
            return false;
        }
        giveUpPlace();
        if (relyOnOthers() && startFailures.toleratesStartFailure() && !state.isStopped()) {
            startFailures.carriedOn(new IllegalStateException("The thread factory returned null"));
        }
        return false;
    }

    /**
     * Tells whether other workers are running or starting. If all are still starting, it notes that a task depends on
     * them.
     */
    private boolean relyOnOthers() {
        lock.lock();
        try {
            boolean others = state.workerCount() > 0;
            reservationReliedOn = others && workerList.onDuty() == 0;
            return others;
        } finally {
            lock.unlock();
        }
    }

    private void giveUpPlace() {
        int attempts = 0;
        for (; !releasePlace(attempts < MAX_ATTEMPTS_FOR_OTHERS); attempts++) {
            try {
                if (launch(factory.newWorker(this, null, false), null)) {
                    return;
                }
            } catch (Throwable failure) {
                Failures.report(failure);
            }
        }
        workMayBeOver();
        if (attempts == MAX_ATTEMPTS_FOR_OTHERS && state.workerCount() == 0 && work.exists()) {
            startFailures.leftTasksWithoutThread();
        }
    }

    /**
     * Releases a place that has no thread. With {@code mayKeep}, it returns false instead if this is the last place and
     * another submitter's task depends on it.
     */
    private boolean releasePlace(boolean mayKeep) {
        lock.lock();
        try {
            if (mayKeep && reservationReliedOn && state.workerCount() == 1) {
                return false;
            }
            state.releaseWorker();
            reservationReliedOn &= state.workerCount() > 0;
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Gives a reserved place a new thread. Unless this returns true, the worker list is unchanged. */
    private boolean launch(Worker worker, @Nullable Worker predecessor) {
        Thread thread = factory.newThread(worker);
        if (thread == null || !addToList(worker, predecessor)) {
            return false;
        }
        try {
            thread.start();
        } catch (Throwable failure) {
            if (undoAddToList(worker, predecessor)) {
                throw failure;
            }
            Failures.report(failure);
        }
        return true;
    }

    private boolean addToList(Worker worker, @Nullable Worker predecessor) {
        lock.lock();
        try {
            if (state.isStopped()) {
                return false;
            }
            if (predecessor == null) {
                workerList.add(worker);
            } else {
                workerList.replace(predecessor, worker);
                workerList.goOffDuty();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Undoes {@link #addToList}. Returns false if the thread is running after all, as it may be when an overridden
     * {@code start} throws.
     */
    private boolean undoAddToList(Worker worker, @Nullable Worker predecessor) {
        lock.lock();
        try {
            if (worker.thread != null) {
                return false;
            }
            if (predecessor == null) {
                workerList.remove(worker);
            } else {
                workerList.replace(worker, predecessor);
                goOnDuty();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean checkIn(Worker worker) {
        lock.lock();
        try {
            if (worker.thread != null || !workerList.contains(worker)) {
                return false;
            }
            worker.thread = Thread.currentThread();
            goOnDuty();
            return true;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void goOnDuty() {
        workerList.goOnDuty();
        reservationReliedOn = false;
    }

    @Override
    public boolean replaceOrRetire(Worker worker, Throwable failure) {
        boolean gone = false;
        try {
            gone = tryRetire(worker, false);
            if (gone) {
                workMayBeOver();
            } else {
                gone = launch(factory.newWorker(this, null, false), worker);
            }
        } catch (Throwable second) {
            Failures.attach(failure, second);
        }
        return gone;
    }

    @Override
    public boolean tryRetire(Worker worker, boolean timedOut) {
        if (!sizing.isSurplus(timedOut)) {
            return false;
        }
        lock.lock();
        try {
            if (!sizing.isSurplus(timedOut)) {
                return false;
            }
            workerList.goOffDuty();
            boolean stays = true;
            try {
                // A worker that is still starting may fail to, so the last running worker must not leave tasks to it.
                int needed = sizing.needed();
                stays = state.workerCount() <= needed || (needed > 0 && workerList.onDuty() == 0);
            } finally {
                if (stays) {
                    goOnDuty();
                } else {
                    state.releaseWorker();
                    workerList.remove(worker);
                }
            }
            return !stays;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void workMayBeOver() {
        lifecycle.workMayBeOver();
    }

    @Override
    public void awaitChangeInProgress() {
        lifecycle.awaitChangeInProgress();
    }

    /** Returns how many workers are running, and will look at the queue before they leave. */
    public int onDuty() {
        return workerList.onDuty();
    }
}
