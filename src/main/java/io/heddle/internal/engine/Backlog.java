package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The engine's dealings with queued tasks, other than running them.
 *
 * <p>Whoever takes a task out of the queue owns its fate, and the queue lets only one thread do so. Every way out but a
 * worker's is followed by an attempt to terminate, since it may have emptied the queue of a pool that is shut down.
 */
public final class Backlog {
    /** Room for the tasks of submitters that have yet to notice a shutdown. */
    private static final int LATE_ARRIVALS = 64;

    private final WorkQueue queue;
    private final PoolState state;
    private final WorkerSet workers;
    private final BlockedSubmitters blockedSubmitters;
    private final PoolListener listener;

    public Backlog(
            WorkQueue queue,
            PoolState state,
            WorkerSet workers,
            BlockedSubmitters blockedSubmitters,
            PoolListener listener) {
        this.queue = queue;
        this.state = state;
        this.workers = workers;
        this.blockedSubmitters = blockedSubmitters;
        this.listener = listener;
    }

    /**
     * Settles the fate of a task that has just been queued: either the pool has a worker for it, or it is withdrawn.
     *
     * @param wantedWorkers how many workers the pool should have now
     */
    public Verdict confirm(Runnable entry, int wantedWorkers) {
        return confirm(entry, null, wantedWorkers);
    }

    /** Likewise, for a task that may have its own way to be withdrawn. */
    public <T extends Runnable> Verdict confirm(T entry, @Nullable Predicate<? super T> withdrawal, int wantedWorkers) {
        if (!state.isRunning() && withdraw(entry, withdrawal)) {
            return Verdict.SHUT_DOWN;
        }
        if (workers.onDuty() < wantedWorkers && withdrawsForWantOfWorkers(entry, withdrawal, wantedWorkers)) {
            return Verdict.NO_THREAD;
        }
        listener.taskQueued(entry);
        return Verdict.ADMITTED;
    }

    /** Starts the workers. If that throws, so does this, but only once the entry is withdrawn. */
    private <T extends Runnable> boolean withdrawsForWantOfWorkers(
            T entry, @Nullable Predicate<? super T> withdrawal, int wantedWorkers) {
        try {
            workers.ensure(wantedWorkers);
        } catch (Throwable failure) {
            if (withdraw(entry, withdrawal)) {
                throw failure;
            }
            // The task has met another fate, so its submitter must not be told that it failed.
            Failures.report(failure);
        }
        return workers.refusesForWantOfThreads() && withdraw(entry, withdrawal);
    }

    private <T extends Runnable> boolean withdraw(T entry, @Nullable Predicate<? super T> withdrawal) {
        return withdrawal == null ? withdraw(entry) : withdrawal.test(entry);
    }

    /** Takes this very entry back, and not some other one that equals it. */
    public boolean withdraw(Runnable entry) {
        return afterRemoval(queue.withdraw(entry));
    }

    public boolean remove(Runnable task) {
        StackRoom.require();
        return afterRemoval(queue.remove(task));
    }

    /** Removes a task that may be inside a {@link WrappedTask}. */
    public boolean removeWrapped(Runnable task) {
        StackRoom.require();
        for (Runnable entry : queue.view()) {
            if ((entry == task || WrappedTask.unwrap(entry).equals(task)) && withdraw(entry)) {
                return true;
            }
        }
        return false;
    }

    /** Removes the futures that are cancelled. */
    public void purge() {
        StackRoom.require();
        BlockingQueue<Runnable> entries = queue.view();
        try {
            entries.removeIf(Backlog::isCancelled);
        } catch (ConcurrentModificationException fragileIterator) {
            List.copyOf(entries).stream().filter(Backlog::isCancelled).forEach(entries::remove);
        }
        afterRemoval(true);
    }

    private static boolean isCancelled(Runnable entry) {
        return WrappedTask.unwrap(entry) instanceof Future<?> future && future.isCancelled();
    }

    /** Empties the queue of a pool that is stopped. If there is no memory for the list, it takes nothing out. */
    List<Runnable> drain() {
        List<Runnable> entries = new ArrayList<>(queue.size() + LATE_ARRIVALS);
        try {
            queue.drainTo(entries);
        } catch (Throwable failure) {
            if (entries.isEmpty()) {
                throw failure;
            }
            // Throwing would lose the tasks that are out. The rest are there for another call.
            Failures.report(failure);
        }
        return entries;
    }

    private boolean afterRemoval(boolean removed) {
        blockedSubmitters.signal();
        workers.workMayBeOver();
        return removed;
    }
}
