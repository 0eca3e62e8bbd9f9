package io.heddle;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets {@code execute} and {@code submit} share a priority queue that orders tasks by their own {@code compareTo}.
 *
 * <p>A future compares as its task does, but a bare task cannot compare itself with a future, and the queue loses
 * elements if a comparison throws while one is being taken. So the queue holds bare tasks only while it holds nothing
 * else. When a future arrives, they all go into {@link Carrier}s, and so do later ones until the queue is next empty.
 *
 * <p>The lock keeps other submitters, removals and {@code shutdownNow} away while the tasks are out to be wrapped. The
 * pool expects a task for that time, so it does not terminate.
 */
final class NaturalOrder {
    private final ReentrantLock lock = new HeapSafeLock();
    private final BlockingQueue<Runnable> queue;
    private final Demand demand;

    NaturalOrder(BlockingQueue<Runnable> queue, Demand demand) {
        this.queue = queue;
        this.demand = demand;
    }

    private static boolean isWrapped(Runnable task) {
        return task instanceof Carrier || task instanceof ComparableFuture;
    }

    private static Runnable wrapped(Runnable task) {
        return isWrapped(task) || !(task instanceof Comparable) ? task : new Carrier(task, task, null);
    }

    boolean offer(Runnable task) {
        lock.lock();
        try {
            Runnable first = queue.peek();
            if (first == null || isWrapped(first) == isWrapped(task)) {
                return queue.offer(task);
            }
            if (isWrapped(task)) {
                wrapAll();
            }
            return queue.offer(wrapped(task));
        } finally {
            lock.unlock();
        }
    }

    /** It gets all its memory before it takes a task out. */
    private void wrapAll() {
        IdentityHashMap<Runnable, Runnable> carriers = new IdentityHashMap<>();
        int size = 0;
        for (Runnable task : queue) {
            carriers.put(task, wrapped(task));
            size++;
        }
        List<Runnable> taken = new ArrayList<>(size);
        boolean tookAll = false;
        demand.expectTask();
        try {
            queue.drainTo(taken);
            tookAll = true;
        } finally {
            try {
                for (int index = 0; index < taken.size(); index++) {
                    Runnable task = taken.get(index);
                    Runnable carrier = tookAll ? carriers.get(task) : task;
                    queue.add(carrier != null ? carrier : wrapped(task));
                }
            } finally {
                demand.stopExpectingTask();
            }
        }
    }

    boolean withdraw(Runnable task) {
        lock.lock();
        try {
            return Tasks.withdraw(queue, task) || removeCarrierOf(task, false);
        } finally {
            lock.unlock();
        }
    }

    boolean remove(Runnable task) {
        lock.lock();
        try {
            return queue.remove(task) || removeCarrierOf(task, true);
        } finally {
            lock.unlock();
        }
    }

    private boolean removeCarrierOf(Runnable task, boolean orAnEqualTask) {
        Runnable first = queue.peek();
        if (first == null || !isWrapped(first)) {
            return false;
        }
        for (Runnable queued : queue) {
            Runnable original = Carrier.original(queued);
            if ((original == task || (orAnEqualTask && original.equals(task))) && Tasks.withdraw(queue, queued)) {
                return true;
            }
        }
        return false;
    }

    void drainTo(List<Runnable> tasks) {
        lock.lock();
        try {
            Tasks.drain(queue, tasks);
        } finally {
            lock.unlock();
        }
    }
}
