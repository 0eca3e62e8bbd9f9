package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Confirms, removes and drains queued tasks: all that the engine does with them, apart from running them.
 *
 * <p>Two threads may try to take the same task out of the queue. Only one succeeds, and that one decides what becomes
 * of it. A removal may empty the queue of a pool that is shut down, so each one made here leads to an attempt to
 * terminate.
 */
public final class Backlog {
    /** Extra room in the drained list, for tasks from submitters that have not yet noticed the shutdown. */
    public static final int LATE_ARRIVALS = 64;

    /** The calls of {@code shutdownNow} that may have stopped the pool, and have yet to empty its queue. */
    final AtomicInteger pendingDrains = new AtomicInteger();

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
     * The pool may have shut down or lost its workers while a task was being queued. So this checks again, and either
     * makes sure that there is a worker for the task or takes it back out of the queue.
     *
     * @param wantedWorkers how many workers the pool should have now
     */
    public Verdict confirm(Runnable entry, int wantedWorkers) {
        return confirm(entry, null, wantedWorkers);
    }

    /** Like {@link #confirm(Runnable, int)}, but takes the task back with {@code withdrawal} if that is not null. */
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

    /**
     * Starts the wanted workers, and tells whether the entry was withdrawn because the pool has no thread. A failure to
     * start one is rethrown only if the entry could be withdrawn.
     */
    private <T extends Runnable> boolean withdrawsForWantOfWorkers(
            T entry, @Nullable Predicate<? super T> withdrawal, int wantedWorkers) {
        try {
            workers.ensure(wantedWorkers);
        } catch (Throwable failure) {
            if (withdraw(entry, withdrawal)) {
                throw failure;
            }
            // Another thread has taken the task and may run it, so its submitter must not get an exception.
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

    /** See {@link WorkQueue#takeToRun}. */
    public @Nullable Runnable takeToRun(Runnable entry) {
        Runnable taken = queue.takeToRun(entry);
        entriesLeft();
        return taken;
    }

    /**
     * Takes a task back from a stopped pool, if it arrived too late to be handed back. One object may have been submitted
     * many times, so this waits for the drain. Otherwise it could take away an earlier submission, which was accepted.
     */
    boolean withdrawIfLeftBehind(Runnable task) {
        while (pendingDrains.get() > 0) {
            Parker.system.parkKeepingInterrupt(this, ShortPark.LATE_NANOS);
        }
        return withdraw(task);
    }

    public boolean remove(Runnable task) {
        StackRoom.require();
        return queue.wrapsTasks() ? removeWrapped(task) : afterRemoval(queue.remove(task));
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

    /** Call this after taking entries out of the queue in some other way than through this class. */
    public void entriesLeft() {
        afterRemoval(true);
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

    /** Empties the queue of a pool that is shut down. If there is no memory for the list, it takes nothing out. */
    List<Runnable> drain() {
        List<Runnable> entries = new ArrayList<>(queue.size() + LATE_ARRIVALS);
        try {
            queue.drainTo(entries);
        } catch (Throwable failure) {
            if (entries.isEmpty()) {
                throw failure;
            }
            // Throwing would lose the tasks already drained. The rest stay queued for another call.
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
