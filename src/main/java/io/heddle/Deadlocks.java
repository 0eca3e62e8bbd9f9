package io.heddle;

import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Breaks the deadlock in which every worker waits, without a time limit, for a task that only a worker could run.
 *
 * <p>Such a worker parks here and not in its future. It is on the list from before it parks until after it wakes, keeps
 * any interrupt set until then, and cannot get off the list while a search holds the lock. So if every worker is on the
 * list, none is interrupted, and each awaited task is queued or on the stack of one of them, the pool cannot move by
 * itself. That can begin to hold only when a worker joins the list or the pool loses a place, and both search.
 */
final class Deadlocks {
    private record Wait(Thread worker, Guard.Holder<?> future) {
        boolean isOver() {
            return future.isDone() || worker.isInterrupted();
        }
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Engine engine;

    /** The latest first. Changed under the lock, but read without it by a future that completes under another lock. */
    private final Deque<Wait> waits = new ConcurrentLinkedDeque<>();

    Deadlocks(Engine engine) {
        this.engine = engine;
    }

    /** Holds one of the pool's workers until the future is done or it is interrupted. Other threads go straight on. */
    void awaitIfWorker(Guard.Holder<?> future) {
        if (future.isDone() || engine.currentRunner() == null) {
            return;
        }
        Wait wait = new Wait(Thread.currentThread(), future);
        lock.lock();
        try {
            waits.addFirst(wait);
            future.guard().awaitIn(this);
        } finally {
            lock.unlock();
        }
        try {
            // An earlier attempt to grow may have failed.
            engine.restoreWorkersQuietly();
            search();
            while (!wait.isOver()) {
                Parker.system.park(future, Parker.FOREVER);
            }
        } finally {
            delist(wait);
        }
    }

    private void delist(Wait wait) {
        lock.lock();
        try {
            waits.remove(wait);
        } finally {
            lock.unlock();
        }
    }

    void wakeWaitersFor(Guard.Holder<?> future) {
        waits.stream().filter(wait -> wait.future() == future).map(Wait::worker).forEach(Parker.system::unpark);
    }

    /** If the pool is deadlocked, fails the queued task that was awaited last. */
    void search() {
        lock.lock();
        try {
            if (!waits.isEmpty()
                    && waits.size() >= engine.workerCount()
                    && waits.stream().noneMatch(Wait::isOver)) {
                breakIfStuck();
            }
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void breakIfStuck() {
        IdentityHashMap<Runnable, Runnable> entries = new IdentityHashMap<>();
        Set<Runnable> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
        waits.forEach(wait -> awaited.add(wait.future()));
        for (Runnable entry : engine.queue()) {
            Runnable future = Tasks.futureIn(entry);
            if (awaited.contains(future)) {
                entries.put(future, entry);
            }
        }
        if (!waits.stream()
                .map(Wait::future)
                .allMatch(
                        future -> entries.containsKey(future) || future.guard().isOnWorker())) {
            return;
        }
        for (Wait wait : waits) {
            Runnable entry = entries.get(wait.future());
            // A wrapper stays queued: it will find the future done, and tell whoever it has to.
            if (entry != null && (entry != wait.future() || engine.backlog().withdraw(entry))) {
                wait.future().fail(deadlock());
                return;
            }
        }
    }

    private IllegalStateException deadlock() {
        return new IllegalStateException(
                engine.options().title() + " is in a deadlock: each of its " + engine.workerCount()
                        + " threads waits in Future.get for a task of the same pool, and it cannot grow. This task was failed"
                        + " to end the deadlock. Run subtasks on another pool, or do not wait for them.");
    }
}
