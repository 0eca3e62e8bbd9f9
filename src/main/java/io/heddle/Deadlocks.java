package io.heddle;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Breaks the deadlock in which every worker waits, without a time limit, for a task that only a worker could run.
 *
 * <p>A worker is on the list from before it blocks until after it wakes, and cannot get off it while a search holds
 * the lock. So if every worker is on the list, and each awaited task is queued or on the stack of one of them, nothing
 * will ever move. That can begin to hold only when a worker joins the list or the pool loses a place, and both search.
 */
final class Deadlocks {
    /** A {@code get} that blocks. */
    interface Wait<V extends @Nullable Object> {
        V get() throws InterruptedException, ExecutionException;
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Engine engine;

    /** One entry for each waiting worker, the latest first. */
    @GuardedBy("lock")
    private final Deque<Guarded<?>> awaited = new ArrayDeque<>();

    Deadlocks(Engine engine) {
        this.engine = engine;
    }

    <V extends @Nullable Object> V await(Guarded<V> future, Wait<V> wait)
            throws InterruptedException, ExecutionException {
        if (engine.currentRunner() == null || Thread.currentThread().isInterrupted()) {
            return wait.get();
        }
        lock.lock();
        try {
            awaited.addFirst(future);
        } finally {
            lock.unlock();
        }
        try {
            // An earlier attempt to grow may have failed.
            engine.restoreWorkersQuietly();
            search();
            return wait.get();
        } finally {
            lock.lock();
            try {
                awaited.remove(future);
            } finally {
                lock.unlock();
            }
        }
    }

    /** If the pool is deadlocked, fails the queued task that was awaited last. */
    void search() {
        lock.lock();
        try {
            if (!awaited.isEmpty() && awaited.size() >= engine.workerCount()) {
                breakIfStuck();
            }
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void breakIfStuck() {
        if (awaited.stream().anyMatch(Guarded::isDone)) {
            return;
        }
        IdentityHashMap<Runnable, Runnable> entries = queueEntriesOfAwaited();
        if (awaited.stream().allMatch(future -> entries.get(future) != null || future.isOnWorker())) {
            for (Guarded<?> future : awaited) {
                Runnable entry = entries.get(future);
                if (entry != null && engine.backlog().withdraw(entry)) {
                    future.fail(deadlock());
                    return;
                }
            }
        }
    }

    @GuardedBy("lock")
    private IdentityHashMap<Runnable, Runnable> queueEntriesOfAwaited() {
        IdentityHashMap<Runnable, Runnable> entries = new IdentityHashMap<>();
        Set<Runnable> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        wanted.addAll(awaited);
        for (Runnable entry : engine.queue()) {
            Runnable task = entry instanceof ExecutedTimer<?> timer ? timer.executed() : entry;
            if (wanted.contains(task)) {
                entries.put(task, entry);
            }
        }
        return entries;
    }

    private IllegalStateException deadlock() {
        return new IllegalStateException(
                engine.options().title() + " is in a deadlock: each of its " + engine.workerCount()
                        + " threads waits in Future.get for a task of the same pool, and it cannot grow. This task was failed"
                        + " to end the deadlock. Run subtasks on another pool, or do not wait for them.");
    }
}
