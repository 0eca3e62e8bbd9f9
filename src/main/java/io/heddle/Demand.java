package io.heddle;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/**
 * How many workers a pool should have: its limits, and what its backlog calls for. It only answers; the {@link
 * WorkerSet} acts. All that it reads is volatile or the queue's own, so any thread may ask.
 */
final class Demand {
    /** How often a worker that was kept past its keep-alive looks whether it may go, if nothing would tell it. */
    private static final long KEPT_WORKER_PATIENCE_NANOS = 100_000_000;

    private final Control control;
    private final BlockingQueue<Runnable> queue;

    /** Rejection handlers in progress, each of which may yet put its task into the queue. */
    private final AtomicInteger expectedTasks = new AtomicInteger();

    private final AtomicReference<Limits> limits;

    Demand(Control control, BlockingQueue<Runnable> queue, Limits limits) {
        this.control = control;
        this.queue = queue;
        this.limits = new AtomicReference<>(limits);
    }

    Limits limits() {
        return limits.get();
    }

    /** Applies a change, and returns the limits as they were. */
    Limits changeLimits(UnaryOperator<Limits> change) {
        return limits.getAndUpdate(change);
    }

    void expectTask() {
        expectedTasks.incrementAndGet();
    }

    void stopExpectingTask() {
        expectedTasks.decrementAndGet();
    }

    /** Tells whether anything is left to run, now or later. */
    boolean hasWork() {
        // In this order: a handler queues its task and then stops being expected, so one of the two is seen.
        return !control.hasReached(Control.State.STOP) && (expectedTasks.get() > 0 || !queue.isEmpty());
    }

    /** Returns how many workers the backlog needs, whatever their keep-alive says. */
    int needed() {
        if (!hasWork()) {
            return 0;
        }
        return Tasks.hasDueTask(queue) ? forDueTask() : 1;
    }

    /** Returns how many workers there should be while a task is waiting for one. */
    int forDueTask() {
        return Math.max(limits().core(), 1);
    }

    /** Tells whether the pool is running and within its maximum, so that a worker has no reason to pause. */
    boolean keepsEveryWorker() {
        return control.isRunning() && control.workerCount() <= limits().maximum();
    }

    /** Tells whether an idle worker should leave. */
    boolean isSurplus(boolean timedOut) {
        int count = control.workerCount();
        if (count > limits().maximum() || (!control.isRunning() && !hasWork())) {
            return true;
        }
        return timedOut && count > limits().permanent() && count > needed();
    }

    boolean mayTimeOut() {
        return control.workerCount() > limits().permanent();
    }

    /** Returns how long an idle worker waits. One that was kept past its keep-alive must not spin on a short one. */
    long idleNanos(boolean timedOut) {
        return Math.max(limits().keepAliveNanos(), timedOut ? KEPT_WORKER_PATIENCE_NANOS : 0);
    }
}
