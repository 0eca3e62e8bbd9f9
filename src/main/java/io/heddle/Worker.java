package io.heddle;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's loop: take a task, run it, and retire when the {@link WorkerSet} says so.
 *
 * <p>An idle worker is told of a shutdown or of new limits by an interrupt, which must never reach a task. So the
 * interrupter first moves the worker from {@code IDLE} to {@code INTERRUPTING}, the worker cannot become {@code BUSY}
 * until that is over, and it clears the interrupt before each task. It becomes {@code IDLE} <em>before</em> it reads
 * the run state and the limits, so either it sees a change or the thread that made the change sees it idle.
 *
 * <p>A full heap never ends a worker. One that cannot wait for a task in the ordinary way pauses and looks again, and one
 * whose task throws carries on if no thread can replace it. Nothing between taking a task and running it may throw.
 */
final class Worker implements Runnable {
    private static final int BUSY = 0;
    private static final int IDLE = 1;
    private static final int INTERRUPTING = 2;
    /** How long a worker waits before it tries again what failed for want of memory. */
    private static final long FULL_HEAP_PAUSE_NANOS = 5_000_000;

    final TaskRunner runner;

    private final WorkerSet workers;
    private final Demand demand;
    private final BlockingQueue<Runnable> queue;
    private final Vacancies vacancies;
    private final Observation observation;
    private final SegmentList.Bookmark bookmark = new SegmentList.Bookmark();

    private final AtomicInteger mode = new AtomicInteger(BUSY);
    private @Nullable Runnable firstTask;

    /** Whether this worker was started beyond the pool's limits, and has yet to offer to leave. */
    private boolean spare;

    // The roster's links. It writes both under its monitor, and reads only the first without.
    volatile @Nullable Worker older;

    @Nullable
    Worker newer;

    /** Null until the worker has checked in, which it does under the worker set's lock. */
    volatile @Nullable Thread thread;

    Worker(
            WorkerSet workers,
            Demand demand,
            BlockingQueue<Runnable> queue,
            Vacancies vacancies,
            Observation observation,
            TaskRunner runner,
            @Nullable Runnable firstTask,
            boolean spare) {
        this.spare = spare;
        this.workers = workers;
        this.demand = demand;
        this.queue = queue;
        this.vacancies = vacancies;
        this.observation = observation;
        this.runner = runner;
        this.firstTask = firstTask;
        if (firstTask != null) {
            runner.countStart();
        }
    }

    @Override
    public void run() {
        if (workers.checkIn(this)) {
            attachRunner();
            observation.workerStarted();
            try {
                workUntilRetiredOrReplaced();
            } finally {
                runner.detachFromThread();
                observation.workerStopped(runner.completed());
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
        Parker.system.park(this, FULL_HEAP_PAUSE_NANOS);
    }

    private void workUntilRetiredOrReplaced() {
        while (true) {
            try {
                work();
                break;
            } catch (Throwable failure) {
                becomeBusy();
                Thread.interrupted();
                if (workers.replaceOrRetire(this, failure)) {
                    Thread.interrupted();
                    throw failure;
                }
                Failures.report(failure);
            }
        }
        Thread.interrupted();
        workers.workMayBeOver();
    }

    private void work() {
        boolean working = true;
        while (working) {
            // A call for each task, so that no local variable keeps the last task alive during the wait for the next.
            working = runNext();
        }
    }

    private boolean runNext() {
        Runnable task = firstTask;
        if (task != null) {
            firstTask = null;
            runner.run(task, true);
            return true;
        }
        task = nextTask();
        if (task == null) {
            return false;
        }
        runner.countStart();
        vacancies.signal();
        runner.run(task, false);
        return true;
    }

    /** Returns the next task, or null once this worker has retired. */
    private @Nullable Runnable nextTask() {
        while (true) {
            try {
                Runnable task = !spare && demand.keepsEveryWorker() ? pollStraightAway() : null;
                return task != null ? task : awaitTask();
            } catch (OutOfMemoryError heapIsFull) {
                becomeBusy();
                waitForMemory();
            }
        }
    }

    /** Not going idle saves two atomic writes. A queue of any other class may override take, so it is asked that way. */
    private @Nullable Runnable pollStraightAway() {
        if (queue instanceof HeddleQueue<Runnable> own) {
            return own.pollUncontended(bookmark);
        }
        return queue.getClass() == LinkedBlockingQueue.class ? queue.poll() : null;
    }

    private @Nullable Runnable awaitTask() {
        mode.set(IDLE);
        vacancies.signal();
        // A spare worker leaves as one whose keep-alive has run out does.
        boolean timedOut = spare;
        while (true) {
            demand.aboutToWait();
            if (workers.tryRetire(this, timedOut)) {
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
                timedOut = false;
            }
        }
    }

    private @Nullable Runnable take(boolean timedOut) throws InterruptedException {
        boolean timed = demand.mayTimeOut();
        long nanos = timed ? demand.idleNanos(timedOut) : Parker.FOREVER;
        if (queue instanceof HeddleQueue<Runnable> own) {
            Runnable task = own.awaitElement(nanos);
            runner.afterIdle();
            return task;
        }
        return timed ? queue.poll(nanos, TimeUnit.NANOSECONDS) : queue.take();
    }

    private void becomeBusy() {
        while (!mode.compareAndSet(IDLE, BUSY) && mode.get() != BUSY) {
            workers.awaitChangeInProgress();
        }
        observation.workerBecameBusy();
    }

    /** Tells whether this worker is running a task, or is between two with no wait for work. */
    boolean isBusy() {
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

    /** Interrupts this worker. One that has not checked in needs no interrupt: it has yet to read the run state. */
    void interrupt() {
        Thread current = thread;
        if (current != null) {
            current.interrupt();
        }
    }
}
