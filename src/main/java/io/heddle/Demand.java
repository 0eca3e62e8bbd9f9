package io.heddle;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How many workers a pool should have: its limits, and what its backlog calls for. It only answers; the {@link
 * WorkerSet} acts. All that it reads is volatile or the queue's own, so any thread may ask.
 */
final class Demand {
    /** How often a kept worker looks again, where the need for it can end without the pool's knowledge. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final Control control;
    private final BlockingQueue<Runnable> queue;

    /** Null unless the pool grows before it queues. */
    private final @Nullable Occupancy occupancy;

    /** Rejection handlers in progress, each of which may yet put its task into the queue. */
    private final AtomicInteger expectedTasks = new AtomicInteger();

    private final boolean growsPastCore;

    /** Whether an idle worker may be staying only because there is a backlog. */
    private volatile boolean workerKept;

    private volatile Limits limits;

    Demand(
            Control control,
            BlockingQueue<Runnable> queue,
            Limits limits,
            @Nullable Occupancy occupancy,
            boolean growsPastCore) {
        this.growsPastCore = growsPastCore;
        this.occupancy = occupancy;
        this.control = control;
        this.queue = queue;
        this.limits = limits;
    }

    Limits limits() {
        return limits;
    }

    /** Applies a change, and returns the limits as they were. */
    synchronized Limits changeLimits(UnaryOperator<Limits> change) {
        Limits before = limits;
        limits = change.apply(before);
        return before;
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
        return !control.isStopped() && (expectedTasks.get() > 0 || !queue.isEmpty());
    }

    /** Returns how many workers the backlog needs, whatever their keep-alive says. */
    int needed() {
        if (!hasWork()) {
            return 0;
        }
        return Tasks.hasDueTask(queue) ? forDueTask() : 1;
    }

    /** Returns the size up to which a pool that cannot count its idle workers starts one for each task. */
    int eagerSize(Limits under) {
        return growsPastCore ? under.maximum() : under.core();
    }

    /** Returns how many workers there should be while a task is waiting for one. */
    int forDueTask() {
        long wanted = occupancy == null ? eagerSize(limits()) : Math.min(occupancy.tasksInHand(), limits().maximum());
        return (int) Math.max(wanted, 1);
    }

    /** Tells whether the pool is not stopped and is within its maximum, so that a worker has no reason to pause. */
    boolean keepsEveryWorker() {
        return control.runsBacklogWithAtMost(limits.maximum());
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
        if (timedOut) {
            // This writes and then looks at the queue. Whoever empties the queue does so and then reads the flag.
            workerKept = true;
            if (hasWork()) {
                boolean willBeTold = queue instanceof TimerQueue && control.workerCount() == 1;
                return willBeTold ? Parker.FOREVER : Math.max(limits().keepAliveNanos(), PATIENCE_NANOS);
            }
        }
        return limits().keepAliveNanos();
    }

    /** An idle worker calls this and then looks at the queue. After a shutdown, only the backlog can keep it. */
    void aboutToWait() {
        if (!workerKept && !control.isRunning()) {
            workerKept = true;
        }
    }

    /** Tells that a worker may be waiting for a backlog that is gone. The caller then interrupts the idle workers. */
    boolean releasesKeptWorker() {
        if (!workerKept || hasWork()) {
            return false;
        }
        workerKept = false;
        return true;
    }
}
