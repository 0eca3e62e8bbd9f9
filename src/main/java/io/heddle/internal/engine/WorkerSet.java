package io.heddle.internal.engine;

import io.heddle.internal.util.Failures;
import io.heddle.internal.util.GuardedBy;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Starts, replaces and retires a pool's workers.
 *
 * <p>A worker starts in three steps: its place is reserved in the {@link PoolState} word, it joins the {@link WorkerList},
 * and its thread checks in and goes on duty. Only the last proves that it will take tasks. The factory and {@code Thread.start} run
 * outside the lock, and places are released only under it.
 * <p>Only making a worker and its thread needs memory. Every other step can be taken, or undone, with the heap full.
 *
 * <p>Unless threads cannot be started at all, an accepted task always has a worker, because each side writes and then reads:
 *
 * <ul>
 *   <li>A submitter queues its task, and then counts the workers on duty ({@link #ensure}).
 *   <li>A worker goes off duty, then looks at the queue, and comes back if it is needed ({@link #tryRetire}).
 *   <li>A submitter that finds only reserved places says that it relies on them. If they all come to nothing, the last
 *       thread to release one tries again on its behalf.
 * </ul>
 */
public final class WorkerSet implements Worker.Supervisor {
    /** Bounds the time that one caller spends on a failing factory for others. The next submitter tries afresh. */
    private static final int MOST_ATTEMPTS_FOR_OTHERS = 3;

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

    /** Reserves a place if the pool is running and has fewer than {@code limit}. The caller goes on to fill it. */
    public boolean reservePlace(int limit) {
        return state.tryReserveWorker(limit, false);
    }

    /** Starts a worker for the queue, if there are fewer than {@code limit} and it could have something to do. */
    public boolean startIdle(int limit) {
        return state.tryReserveWorker(limit, work.exists()) && fillPlace(null);
    }

    /**
     * Starts a worker if there are fewer than {@code wanted}. Call this after queueing a task. In a grow-first pool it
     * goes on until there are enough, since another submitter may have taken this place for the one that it needed.
     */
    public void ensure(int wanted) {
        int target = wanted;
        while (workerList.onDuty() < target && reserveOrRely(target) && fillPlace(null)) {
            target = sizing.knownNeed();
        }
    }

    /** Like {@link #ensure} if there is work, for a caller that a factory's failure must not be thrown at. */
    public void ensureQuietly(int wanted) {
        try {
            if (workerList.onDuty() < wanted && work.exists()) {
                ensure(wanted);
            }
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    /** Likewise, up to the number that a waiting task calls for. */
    public void ensureForDueTaskQuietly() {
        ensureQuietly(sizing.forDueTask());
    }

    /** Starts a worker beyond the limits, which leaves after this one task unless the pool needs it by then. */
    public boolean startSpare(Runnable task) {
        return state.tryReserveWorker(Integer.MAX_VALUE, true) && fillPlace(task, true);
    }

    /** Tells whether the pool has no thread and none is starting, in a pool that then refuses tasks. */
    boolean refusesForWantOfThreads() {
        return startFailures.makesDoWithOtherWorkers() && state.workerCount() == 0;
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
            if (!startFailures.makesDoWithOtherWorkers() || !relyOnOthers()) {
                throw failure;
            }
            startFailures.carriedOn(failure);
            return false;
        }
        giveUpPlace();
        if (relyOnOthers() && startFailures.makesDoWithOtherWorkers() && !state.isStopped()) {
            startFailures.carriedOn(new IllegalStateException("The thread factory returned null"));
        }
        return false;
    }

    /** Tells whether the pool has other places. If none has a worker on duty yet, they are now relied on. */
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
        for (; !releasePlace(attempts < MOST_ATTEMPTS_FOR_OTHERS); attempts++) {
            try {
                if (launch(factory.newWorker(this, null, false), null)) {
                    return;
                }
            } catch (Throwable failure) {
                Failures.report(failure);
            }
        }
        workMayBeOver();
        if (attempts == MOST_ATTEMPTS_FOR_OTHERS && state.workerCount() == 0 && work.exists()) {
            startFailures.leftTasksWithoutThread();
        }
    }

    /** Releases a place that has no thread, unless it may be kept and is the last hope of another submitter. */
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

    /** Gives a reserved place a new thread. Unless this returns true, the roster is as it was. */
    private boolean launch(Worker worker, @Nullable Worker predecessor) {
        Thread thread = factory.newThread(worker);
        if (thread == null || !enrol(worker, predecessor)) {
            return false;
        }
        try {
            thread.start();
        } catch (Throwable failure) {
            if (undoEnrolment(worker, predecessor)) {
                throw failure;
            }
            Failures.report(failure);
        }
        return true;
    }

    private boolean enrol(Worker worker, @Nullable Worker predecessor) {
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

    /** Fails if the worker is running after all, as it may be when an overridden {@code start} throws. */
    private boolean undoEnrolment(Worker worker, @Nullable Worker predecessor) {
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
                // A place that is only reserved may come to nothing, so the last worker on duty cannot count on it.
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
