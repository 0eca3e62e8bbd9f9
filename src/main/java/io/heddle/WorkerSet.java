package io.heddle;

import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Starts, replaces, interrupts and retires a pool's workers, and terminates the pool when the last has gone.
 *
 * <p>A worker starts in three steps: its place is reserved in the {@link Control} word, it joins the {@link Roster},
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
final class WorkerSet {
    /** Bounds the time that one caller spends on a failing factory for others. The next submitter tries afresh. */
    private static final int MOST_ATTEMPTS_FOR_OTHERS = 3;

    private final ReentrantLock lock = new HeapSafeLock();
    private final CountDownLatch termination = new CountDownLatch(1);
    private final Control control;
    private final Demand demand;
    private final Roster roster;
    private final Owner owner;
    private final AtomicInteger failedStartsInARow = new AtomicInteger();

    @GuardedBy("lock")
    private boolean reservationReliedOn;

    /** How many calls that shut the pool down are still clearing its queue. It does not terminate before they end. */
    @GuardedBy("lock")
    private int shutdownsInProgress;

    /** What the set needs from the rest of the engine. None of it is called under the lock. */
    interface Owner {
        Worker newWorker(@Nullable Runnable firstTask, boolean spare);

        ThreadFactory threadFactory();

        Options options();

        void terminated();
    }

    WorkerSet(Control control, Demand demand, Roster roster, Owner owner) {
        this.control = control;
        this.demand = demand;
        this.roster = roster;
        this.owner = owner;
    }

    /** Reserves a place if the pool is running and has fewer than {@code limit}. The caller goes on to fill it. */
    boolean reservePlace(int limit) {
        return control.tryReserveWorker(limit, false);
    }

    /** Starts a worker for the queue, if there are fewer than {@code limit} and it could have something to do. */
    boolean startIdle(int limit) {
        return control.tryReserveWorker(limit, demand.hasWork()) && fillPlace(null);
    }

    /**
     * Starts a worker if there are fewer than {@code wanted}. Call this after queueing a task. In a grow-first pool it
     * goes on until there are enough, since another submitter may have taken this place for the one that it needed.
     */
    void ensure(int wanted) {
        int target = wanted;
        while (roster.onDuty() < target
                && reserveOrRely(target)
                && fillPlace(null)
                && owner.options().growsFirst()) {
            target = demand.needed();
        }
    }

    /** Like {@link #ensure} if there is work, for a caller that a factory's failure must not be thrown at. */
    void ensureQuietly(int wanted) {
        try {
            if (roster.onDuty() < wanted && demand.hasWork()) {
                ensure(wanted);
            }
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    /** Starts a worker beyond the limits, which leaves after this one task unless the pool needs it by then. */
    boolean startSpare(Runnable task) {
        return control.tryReserveWorker(Integer.MAX_VALUE, true) && fillPlace(task, true);
    }

    /** Tells whether the pool has no thread and none is starting, in a pool that then refuses tasks. */
    boolean refusesForWantOfThreads() {
        return owner.options().isFromBuilder() && control.workerCount() == 0;
    }

    private boolean reserveOrRely(int wanted) {
        lock.lock();
        try {
            if (control.tryReserveWorker(wanted, true)) {
                return true;
            }
            reservationReliedOn = roster.onDuty() == 0;
            return false;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Starts a worker in a reserved place, or else releases the place. Unless this returns true, the task does not run.
     * A shutdown since the reservation does not undo it.
     */
    boolean fillPlace(@Nullable Runnable firstTask) {
        return fillPlace(firstTask, false);
    }

    private boolean fillPlace(@Nullable Runnable firstTask, boolean spare) {
        try {
            if (launch(owner.newWorker(firstTask, spare), null)) {
                failedStartsInARow.set(0);
                return true;
            }
        } catch (Throwable failure) {
            giveUpPlace();
            if (!owner.options().isFromBuilder() || !relyOnOthers()) {
                throw failure;
            }
            warnOnce(failure);
            return false;
        }
        giveUpPlace();
        if (relyOnOthers() && owner.options().isFromBuilder() && !control.isStopped()) {
            warnOnce(new IllegalStateException("The thread factory returned null"));
        }
        return false;
    }

    /** Tells whether the pool has other places. If none has a worker on duty yet, they are now relied on. */
    private boolean relyOnOthers() {
        lock.lock();
        try {
            boolean others = control.workerCount() > 0;
            reservationReliedOn = others && roster.onDuty() == 0;
            return others;
        } finally {
            lock.unlock();
        }
    }

    /** A pool from a builder makes do with the workers that it has, and says so once until a thread starts again. */
    private void warnOnce(Throwable failure) {
        if (failedStartsInARow.getAndIncrement() == 0) {
            String message = owner.options().title() + " could not start a thread, and carries on with those it has";
            Failures.log(Level.WARNING, message, failure);
        }
    }

    private void giveUpPlace() {
        for (int attempt = 0; !releasePlace(attempt < MOST_ATTEMPTS_FOR_OTHERS); attempt++) {
            try {
                if (launch(owner.newWorker(null, false), null)) {
                    return;
                }
            } catch (Throwable failure) {
                Failures.report(failure);
            }
        }
        workMayBeOver();
    }

    /** Releases a place that has no thread, unless it may be kept and is the last hope of another submitter. */
    private boolean releasePlace(boolean mayKeep) {
        lock.lock();
        try {
            if (mayKeep && reservationReliedOn && control.workerCount() == 1) {
                return false;
            }
            control.releaseWorker();
            reservationReliedOn &= control.workerCount() > 0;
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Gives a reserved place a new thread. Unless this returns true, the roster is as it was. */
    private boolean launch(Worker worker, @Nullable Worker predecessor) {
        Thread thread = owner.threadFactory().newThread(worker);
        if (thread == null) {
            return false;
        }
        if (thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("The thread factory returned a started thread: " + thread);
        }
        if (!enrol(worker, predecessor)) {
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
            if (control.isStopped()) {
                return false;
            }
            if (predecessor == null) {
                roster.add(worker);
            } else {
                roster.replace(predecessor, worker);
                roster.goOffDuty();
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
                roster.remove(worker);
            } else {
                roster.replace(worker, predecessor);
                goOnDuty();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Tells a new thread whether it may run the worker. It may not if its start was reported to have failed. */
    boolean checkIn(Worker worker) {
        lock.lock();
        try {
            if (worker.thread != null || !roster.contains(worker)) {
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
        roster.goOnDuty();
        reservationReliedOn = false;
    }

    /**
     * Hands the place of a worker that has failed to a new thread, or retires it if it is surplus. Returns false if
     * the old thread has to carry on.
     */
    boolean replaceOrRetire(Worker worker, Throwable failure) {
        boolean gone = false;
        try {
            gone = tryRetire(worker, false);
            if (gone) {
                workMayBeOver();
            } else {
                gone = launch(owner.newWorker(null, false), worker);
            }
        } catch (Throwable second) {
            Failures.attach(failure, second);
        }
        return gone;
    }

    /** Retires the worker if it is surplus. The caller then calls {@link #workMayBeOver}. */
    boolean tryRetire(Worker worker, boolean timedOut) {
        if (!demand.isSurplus(timedOut)) {
            return false;
        }
        lock.lock();
        try {
            if (!demand.isSurplus(timedOut)) {
                return false;
            }
            roster.goOffDuty();
            boolean stays = true;
            try {
                // A place that is only reserved may come to nothing, so the last worker on duty cannot count on it.
                int needed = demand.needed();
                stays = control.workerCount() <= needed || (needed > 0 && roster.onDuty() == 0);
            } finally {
                if (stays) {
                    goOnDuty();
                } else {
                    control.releaseWorker();
                    roster.remove(worker);
                }
            }
            return !stays;
        } finally {
            lock.unlock();
        }
    }

    /** Makes each idle worker look at the run state and the limits again. */
    void interruptIdle() {
        lock.lock();
        try {
            for (Worker worker = roster.newest(); worker != null; worker = worker.older) {
                worker.interruptIfIdle();
            }
        } finally {
            lock.unlock();
        }
    }

    /**
     * Shuts the pool down, or with {@code now} stops it and interrupts every worker. It does not terminate before the
     * caller has called {@link #endShutdown}, which it must do even if this throws.
     */
    void beginShutdown(boolean now) {
        lock.lock();
        try {
            shutdownsInProgress++;
            if (now) {
                control.stop();
                for (Worker worker = roster.newest(); worker != null; worker = worker.older) {
                    worker.interrupt();
                }
            } else {
                control.shutDown();
            }
        } finally {
            lock.unlock();
        }
    }

    /** The caller then calls {@link #workMayBeOver}. */
    void endShutdown() {
        lock.lock();
        try {
            shutdownsInProgress--;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Call this after anything that may have left the pool without work or without workers. It lets go of the workers
     * that stayed only for the backlog. The last of them to retire calls this in its turn, and terminates the pool.
     */
    void workMayBeOver() {
        if (demand.releasesKeptWorker()) {
            interruptIdle();
        }
        if (!control.isRunning() && control.workerCount() == 0 && tryTidy()) {
            terminate();
        }
    }

    private void terminate() {
        try {
            owner.terminated();
        } finally {
            control.terminate();
            termination.countDown();
        }
    }

    private boolean tryTidy() {
        lock.lock();
        try {
            return shutdownsInProgress == 0 && !demand.hasWork() && control.tryTidy();
        } finally {
            lock.unlock();
        }
    }

    /** Tells whether a task that is already in the queue keeps the pool from terminating until it has run. */
    boolean willRunQueuedTasks() {
        if (!control.isRunning()) {
            // A thread that found the queue empty before the task arrived may be about to terminate the pool.
            awaitChangeInProgress();
        }
        return !control.isStopped();
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return control.isTerminated() || (nanos > 0 && termination.await(nanos, TimeUnit.NANOSECONDS));
    }

    /** Returns once whatever holds the lock, such as an interrupt or a stop, is over. */
    @SuppressWarnings("LockNotBeforeTry") // There is nothing to try.
    void awaitChangeInProgress() {
        lock.lock();
        lock.unlock();
    }

    Roster roster() {
        return roster;
    }
}
