package io.heddle.internal.queue;

import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.task.ComparableTask;
import io.heddle.internal.task.WrappedTask;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets {@code execute} and {@code submit} share a priority queue that orders tasks by their own {@code compareTo}.
 *
 * <p>A future compares as its task does, but a user's task throws if it is compared with a future, and the queue loses
 * elements if a comparison throws while one is being taken. So the two kinds are never mixed. When a future arrives,
 * every queued task is put in a {@link WrappedTask}, and so are later ones until the queue is next empty.
 *
 * <p>The tasks are out of the queue while they are being wrapped, so it briefly looks empty. The lock hides that from
 * other submitters, from removals, and from whoever checks for an empty queue in order to end a worker or the pool.
 */
final class NaturalOrderQueue extends BlockingWorkQueue {
    private final ReentrantLock lock = new HeapSafeLock();
    private final BlockingQueue<Runnable> queue;

    NaturalOrderQueue(BlockingQueue<Runnable> queue) {
        super(queue);
        this.queue = queue;
    }

    private static boolean isWrapped(Runnable task) {
        return task instanceof ComparableTask;
    }

    private static Runnable wrapped(Runnable task) {
        return isWrapped(task) || !(task instanceof Comparable) ? task : new WrappedTask(task, task, null);
    }

    @Override
    public boolean offer(Runnable task) {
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

    /** Running out of memory halfway would lose tasks, so the wrappers are allocated before any task is taken out. */
    private void wrapAll() {
        IdentityHashMap<Runnable, Runnable> wrappers = new IdentityHashMap<>();
        int size = 0;
        for (Runnable task : queue) {
            wrappers.put(task, wrapped(task));
            size++;
        }
        List<Runnable> taken = new ArrayList<>(size);
        boolean tookAll = false;

        try {
            queue.drainTo(taken);
            tookAll = true;
        } finally {
            for (int index = 0; index < taken.size(); index++) {
                Runnable task = taken.get(index);
                Runnable wrapper = tookAll ? wrappers.get(task) : task;
                queue.add(wrapper != null ? wrapper : wrapped(task));
            }
        }
    }

    @Override
    public boolean withdraw(Runnable task) {
        lock.lock();
        try {
            return super.withdraw(task) || removeWrapperOf(task, false);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean remove(Runnable task) {
        lock.lock();
        try {
            return queue.remove(task) || removeWrapperOf(task, true);
        } finally {
            lock.unlock();
        }
    }

    private boolean removeWrapperOf(Runnable task, boolean orAnEqualTask) {
        Runnable first = queue.peek();
        if (first == null || !isWrapped(first)) {
            return false;
        }
        for (Runnable queued : queue) {
            Runnable original = WrappedTask.unwrap(queued);
            if ((original == task || (orAnEqualTask && original.equals(task))) && super.withdraw(queued)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void drainTo(List<Runnable> tasks) {
        lock.lock();
        try {
            super.drainTo(tasks);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean isEmpty() {
        lock.lock();
        try {
            return queue.isEmpty();
        } finally {
            lock.unlock();
        }
    }
}
