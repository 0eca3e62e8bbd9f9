package io.heddle;

import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * The engine's dealings with queued tasks, other than running them.
 *
 * <p>Whoever takes a task out of the queue owns its fate, and the queue lets only one thread do so. Every way out but a
 * worker's is followed by an attempt to terminate, since it may have emptied the queue of a pool that is shut down.
 */
final class Backlog {
    private final BlockingQueue<Runnable> queue;
    private final Control control;
    private final WorkerSet workers;
    private final Predicate<Runnable> withdrawal = this::withdraw;
    private final ReentrantLock purgeLock = new ReentrantLock();
    private final AtomicLong cancellationsBegun = new AtomicLong();
    private final AtomicLong cancellationsEnded = new AtomicLong();

    /** How many cancellations had ended when the last finished purge began. Written under the purge lock. */
    private volatile long purgedCancellations;

    Backlog(BlockingQueue<Runnable> queue, Control control, WorkerSet workers) {
        this.queue = queue;
        this.control = control;
        this.workers = workers;
    }

    /**
     * Settles the fate of a task that has just been queued: either the pool has a worker for it, or it is withdrawn.
     *
     * @param wantedWorkers how many workers the pool should have now
     * @return whether the task stays accepted
     */
    boolean confirm(Runnable task, int wantedWorkers) {
        return confirm(task, withdrawal, wantedWorkers);
    }

    /** Likewise, for a task that has its own way to be withdrawn. */
    <T> boolean confirm(T task, Predicate<? super T> withdraw, int wantedWorkers) {
        if (!control.isRunning() && withdraw.test(task)) {
            return false;
        }
        try {
            workers.ensure(wantedWorkers);
        } catch (Throwable failure) {
            if (withdraw.test(task)) {
                throw failure;
            }
            // The task has met another fate, so its submitter must not be told that it failed.
            Failures.report(failure);
        }
        return true;
    }

    boolean withdraw(Runnable task) {
        return afterRemoval(Tasks.withdraw(queue, task));
    }

    boolean remove(Runnable task) {
        return afterRemoval(queue.remove(task));
    }

    /** Removes a task that may be inside a carrier. */
    boolean removeOriginal(Runnable task) {
        for (Runnable queued : queue) {
            if ((queued == task || Carrier.original(queued).equals(task)) && withdraw(queued)) {
                return true;
            }
        }
        return false;
    }

    void purge() {
        try {
            queue.removeIf(Tasks::isCancelled);
        } catch (ConcurrentModificationException fragileIterator) {
            List.copyOf(queue).stream().filter(Tasks::isCancelled).forEach(queue::remove);
        }
        workers.workMayBeOver();
    }

    private boolean afterRemoval(boolean removed) {
        workers.workMayBeOver();
        return removed;
    }

    /**
     * Cancels a future of this pool, which may then be taking up room in the queue. Other threads see it cancelled at
     * some point during the call, so a purge is owed from the start, and only one that begins after the end settles it.
     */
    boolean noteCancellation(BooleanSupplier cancel) {
        cancellationsBegun.incrementAndGet();
        try {
            return cancel.getAsBoolean();
        } finally {
            cancellationsEnded.incrementAndGet();
        }
    }

    /**
     * Purges if a future was cancelled since the last purge, or waits for the thread that is doing so.
     *
     * @return whether a purge, by any thread, may have made room
     */
    boolean purgeIfCancelled() {
        long seen = cancellationsBegun.get();
        if (purgedCancellations < seen) {
            purgeLock.lock();
            try {
                if (purgedCancellations < seen) {
                    long covered = cancellationsEnded.get();
                    purge();
                    purgedCancellations = covered;
                }
            } finally {
                purgeLock.unlock();
            }
        }
        // Asking a HeddleQueue again has no side effects, and a grow-first pool has room beyond its capacity.
        return seen > 0 && (queue.remainingCapacity() > 0 || queue instanceof HeddleQueue);
    }
}
