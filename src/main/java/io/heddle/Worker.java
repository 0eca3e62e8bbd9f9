package io.heddle;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One thread's loop: take a task, run it, and retire when the {@link WorkerSet} says so.
 *
 * <p>An idle worker is told of a shutdown or of new limits by an interrupt, which must never reach a task. So the
 * interrupter first moves the worker from {@code IDLE} to {@code INTERRUPTING}, the worker cannot become {@code BUSY}
 * until that is over, and it clears the interrupt before each task. It becomes {@code IDLE} <em>before</em> it reads
 * the run state and the limits, so either it sees a change or the thread that made the change sees it idle.
 */
final class Worker implements Runnable {
    private enum Mode {
        BUSY,
        IDLE,
        INTERRUPTING
    }

    private final WorkerSet workers;
    private final Control control;
    private final Demand demand;
    private final BlockingQueue<Runnable> queue;
    private final Hooks hooks;
    private final AtomicReference<Mode> mode = new AtomicReference<>(Mode.BUSY);

    /** Goes up by one as each task starts and as it ends, so it is odd during a task. Only this worker writes it. */
    private final PaddedLong steps = new PaddedLong();

    private @Nullable Runnable firstTask;

    /** Null until the worker has checked in. Guarded by the worker set's lock. */
    @Nullable
    Thread thread;

    Worker(
            WorkerSet workers,
            Control control,
            Demand demand,
            BlockingQueue<Runnable> queue,
            Hooks hooks,
            @Nullable Runnable firstTask) {
        this.workers = workers;
        this.control = control;
        this.demand = demand;
        this.queue = queue;
        this.hooks = hooks;
        this.firstTask = firstTask;
        if (firstTask != null) {
            countStart();
        }
    }

    @Override
    public void run() {
        if (!workers.checkIn(this)) {
            return;
        }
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
        } else {
            task = nextTask();
            if (task == null) {
                return false;
            }
            countStart();
        }
        try {
            runBetweenHooks(task);
        } finally {
            countEnd();
        }
        return true;
    }

    private void runBetweenHooks(Runnable task) {
        Thread current = Thread.currentThread();
        // shutdownNow sets the state and then interrupts. So if this clears its interrupt, the state is seen below.
        Thread.interrupted();
        if (control.hasReached(Control.State.STOP)) {
            current.interrupt();
        }
        try {
            hooks.beforeExecute(current, task);
        } catch (Throwable failure) {
            try {
                Tasks.abandon(task);
            } catch (Throwable second) {
                Failures.attach(failure, second);
            }
            throw failure;
        }
        try {
            task.run();
            hooks.afterExecute(task, null);
        } catch (Throwable failure) {
            hooks.afterExecute(task, failure);
            throw failure;
        }
    }

    /** Returns the next task, or null once this worker has retired. */
    private @Nullable Runnable nextTask() {
        // Going straight on saves two atomic writes. Another queue may override take, so it is always asked that way.
        if (queue instanceof HeddleQueue<Runnable> own && demand.keepsEveryWorker()) {
            Runnable task = own.pollUncontended();
            if (task != null) {
                return task;
            }
        }
        return awaitTask();
    }

    private @Nullable Runnable awaitTask() {
        mode.set(Mode.IDLE);
        boolean timedOut = false;
        while (!workers.tryRetire(this, timedOut)) {
            try {
                Runnable task = demand.mayTimeOut()
                        ? queue.poll(demand.idleNanos(timedOut), TimeUnit.NANOSECONDS)
                        : queue.take();
                if (task != null) {
                    becomeBusy();
                    return task;
                }
                timedOut = true;
            } catch (InterruptedException lookAgain) {
                timedOut = false;
            }
        }
        return null;
    }

    private void becomeBusy() {
        while (mode.compareAndExchange(Mode.IDLE, Mode.BUSY) == Mode.INTERRUPTING) {
            workers.awaitChangeInProgress();
        }
    }

    /** Interrupts this worker if it is waiting for a task. The caller holds the worker set's lock. */
    boolean interruptIfIdle() {
        if (!mode.compareAndSet(Mode.IDLE, Mode.INTERRUPTING)) {
            return false;
        }
        try {
            interrupt();
        } finally {
            mode.set(Mode.IDLE);
        }
        return true;
    }

    /** Interrupts this worker. One that has not checked in needs no interrupt: it has yet to read the run state. */
    void interrupt() {
        if (thread != null) {
            thread.interrupt();
        }
    }

    private void countStart() {
        // Opaque, and pairs with nothing: that a task has started promises nothing about memory.
        steps.setOpaque(steps.getOpaque() + 1);
    }

    private void countEnd() {
        // Release pairs with the acquire in counts: whoever sees a task counted as completed sees what it did.
        steps.setRelease(steps.getOpaque() + 1);
    }

    TaskCounts counts() {
        // Acquire pairs with the release in countEnd.
        long current = steps.getAcquire();
        return new TaskCounts((int) (current & 1), current >> 1);
    }
}
