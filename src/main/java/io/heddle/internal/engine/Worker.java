package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Failures;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's loop: take a task, run it, and retire when the {@link Supervisor} says so.
 *
 * <p>An idle worker is told of a shutdown or of new limits by an interrupt, which must never reach a task. So the
 * interrupter first moves the worker from {@code IDLE} to {@code INTERRUPTING}, the worker cannot become {@code BUSY}
 * until that is over, and the worker clears the interrupt before each task. It becomes {@code IDLE} <em>before</em> it
 * reads the run state and the limits, so either it sees a change or the thread that made the change sees it idle.
 *
 * <p>A full heap never ends a worker. One that cannot wait for a task in the ordinary way pauses and looks again, and
 * one whose task throws carries on if no thread can replace it. Nothing between taking a task and running it may throw.
 */
public class Worker implements Runnable {
    private static final int BUSY = 0;
    private static final int IDLE = 1;
    private static final int INTERRUPTING = 2;
    /** What a worker asks of the set that it belongs to. */
    interface Supervisor {
        /**
         * A new thread calls this first, to learn whether it may run. It may not if {@code Thread.start} threw and the
         * worker was removed.
         */
        boolean checkIn(Worker worker);

        /** Retires the worker if it is surplus. The caller then calls {@link #workMayBeOver}. */
        boolean tryRetire(Worker worker, boolean timedOut);

        /**
         * Replaces a worker that has failed with one on a new thread, or retires it if it is surplus. Returns false if
         * the old thread has to carry on.
         */
        boolean replaceOrRetire(Worker worker, Throwable failure);

        /** Call this after anything that may have left the pool without work or without workers. */
        void workMayBeOver();

        /** Returns once an interrupt of the idle workers that is in progress is over. */
        void awaitChangeInProgress();
    }

    final TaskRunner runner;

    private final Supervisor workers;
    private final SizingPolicy sizing;
    private final PendingWork work;
    private final WorkQueue.Taker taker;
    private final BlockedSubmitters blockedSubmitters;
    private final PoolListener listener;
    private final AtomicInteger mode = new AtomicInteger(BUSY);
    private final AtomicInteger emptyHandedReturns = new AtomicInteger();
    private @Nullable Runnable firstTask;

    /** Whether this worker was started beyond the pool's limits, and has not yet tried to retire. */
    private boolean spare;

    // The links of the WorkerList, which writes both under its monitor. Only older is read without it.
    volatile @Nullable Worker older;

    @Nullable
    Worker newer;

    /** Null until the new thread calls {@link Supervisor#checkIn}, which sets it under the worker set's lock. */
    volatile @Nullable Thread thread;

    Worker(
            Supervisor workers,
            SizingPolicy sizing,
            PendingWork work,
            WorkQueue.Taker taker,
            BlockedSubmitters blockedSubmitters,
            PoolListener listener,
            TaskRunner runner,
            @Nullable Runnable firstTask,
            boolean spare) {
        this.workers = workers;
        this.sizing = sizing;
        this.work = work;
        this.taker = taker;
        this.blockedSubmitters = blockedSubmitters;
        this.listener = listener;
        this.runner = runner;
        this.firstTask = firstTask;
        this.spare = spare;
        runner.takesFrom(taker);
        if (firstTask != null) {
            runner.countStart();
        }
    }

    @Override
    public void run() {
        if (workers.checkIn(this)) {
            attachRunner();
            listener.workerStarted();
            work();
        }
    }

    /** Takes over from a thread for which {@link #movesToNewThread} has returned true. */
    final void resume() {
        // An interrupt may have gone to the old thread. Its sender has changed the run state first, which is read next.
        thread = Thread.currentThread();
        attachRunner();
        work();
    }

    /** Called after each task. If it returns true, another thread is to call {@link #resume}, and this one ends. */
    boolean movesToNewThread() {
        return false;
    }

    private void work() {
        boolean hasMoved = false;
        try {
            hasMoved = workUntilRetiredOrReplaced();
        } finally {
            if (!hasMoved) {
                runner.detachFromThread();
                listener.workerStopped(runner.completed());
            }
        }
    }

    private void attachRunner() {
        while (true) {
            try {
                runner.attachToThread();
                return;
            } catch (OutOfMemoryError heapIsFull) {
                waitForMemory();
            }
        }
    }

    /** An interrupt can be cleared here, since the worker reads the run state again before it waits or runs a task. */
    private void waitForMemory() {
        Thread.interrupted();
        Parker.system.waitForMemory(this);
    }

    /** Returns true if the worker has moved to another thread instead. */
    private boolean workUntilRetiredOrReplaced() {
        while (true) {
            try {
                if (runTasks()) {
                    return true;
                }
                break;
            } catch (Throwable failure) {
                becomeBusy();
                Thread.interrupted();
                if (!runner.hasSuccessor() && workers.replaceOrRetire(this, failure)) {
                    Thread.interrupted();
                    taker.close();
                    throw failure;
                }
                Failures.report(failure);
            }
        }
        Thread.interrupted();
        taker.close();
        workers.workMayBeOver();
        return false;
    }

    private boolean runTasks() {
        // A call for each task, so that no local variable keeps the last task alive during the wait for the next.
        while (runNext()) {
            if (movesToNewThread()) {
                return true;
            }
        }
        return false;
    }

    private boolean runNext() {
        Runnable task = firstTask;
        if (task != null) {
            firstTask = null;
            runner.run(task, true);
            return true;
        }
        task = runner.hasSuccessor() ? runner.takeSuccessor() : nextTask();
        if (task == null) {
            return false;
        }
        runner.countStart();
        blockedSubmitters.signal();
        runner.run(task, false);
        return true;
    }

    /** Returns the next task, or null once this worker has retired. */
    private @Nullable Runnable nextTask() {
        while (true) {
            try {
                // Taking a task without going idle saves two atomic writes.
                Runnable task = !spare && sizing.keepsEveryWorker() ? taker.pollNow() : null;
                return task != null ? task : awaitTask();
            } catch (OutOfMemoryError heapIsFull) {
                becomeBusy();
                waitForMemory();
            }
        }
    }

    private @Nullable Runnable awaitTask() {
        runner.beforeIdle();
        mode.set(IDLE);
        blockedSubmitters.signal();
        // A spare worker acts as if its keep-alive had run out, so it retires at once unless it is needed.
        boolean timedOut = spare;
        boolean wasInterrupted = false;
        long firstInterrupt = 0;
        while (true) {
            if (workers.tryRetire(this, timedOut)
                    || (work.keepsWorkerAfterShutdown() && workers.tryRetire(this, timedOut))) {
                return null;
            }
            spare = false;
            try {
                Runnable task = take(timedOut);
                if (task != null) {
                    becomeBusy();
                    return task;
                }
                timedOut = true;
            } catch (InterruptedException lookAgain) {
                emptyHandedReturns.incrementAndGet();
                // The wait starts again, but awaitIdle interrupts repeatedly, and must not keep this worker alive.
                long now = Parker.system.nanoTime();
                timedOut = wasInterrupted
                        && now - firstInterrupt >= sizing.limits().keepAliveNanos();
                firstInterrupt = wasInterrupted ? firstInterrupt : now;
                wasInterrupted = true;
            }
        }
    }

    private @Nullable Runnable take(boolean timedOut) throws InterruptedException {
        Runnable task = sizing.mayTimeOut() ? taker.poll(sizing.idleNanos(timedOut)) : taker.take();
        if (taker.seldomWaitsUnderLoad()) {
            runner.afterIdle();
        }
        return task;
    }

    private void becomeBusy() {
        while (!mode.compareAndSet(IDLE, BUSY) && mode.get() != BUSY) {
            workers.awaitChangeInProgress();
        }
        listener.workerBecameBusy();
    }

    /** Counts the waits for a task that an interrupt has ended. */
    int emptyHandedReturns() {
        return emptyHandedReturns.get();
    }

    public TaskRunner runner() {
        return runner;
    }

    /** Returns null until the worker's thread has started. */
    public @Nullable Thread thread() {
        return thread;
    }

    /** Returns the next worker in the pool's {@code WorkerList}. */
    public @Nullable Worker older() {
        return older;
    }

    /** Tells whether this worker is running a task, or is between two with no wait for work. */
    public boolean isBusy() {
        return mode.get() == BUSY;
    }

    /** Interrupts this worker if it is waiting for a task. The caller holds the worker set's lock. */
    void interruptIfIdle() {
        if (mode.compareAndSet(IDLE, INTERRUPTING)) {
            try {
                interrupt();
            } finally {
                mode.set(IDLE);
            }
        }
    }

    /**
     * Interrupts this worker. One whose thread has not begun to run needs no interrupt: it has yet to read the run
     * state.
     */
    void interrupt() {
        Thread current = thread;
        if (current != null) {
            current.interrupt();
        }
    }
}
