package io.heddle.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The workers of a pool, newest first, and the counts that outlive them. The workers themselves are the links, so
 * joining and leaving take constant time and need no memory.
 *
 * <p>Monitoring must not hold the pool up, so the list changes under the {@code WorkerSet}'s lock but is read without
 * it. A removed worker keeps its link to the older ones, so a reader that has reached it can continue. Its completed
 * tasks move to a shared total, so a concurrent reader could count them twice or not at all. {@code version} tells the
 * reader when to try again.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only the monitor's holder writes.
public final class WorkerList {
    private static final int ATTEMPTS_WITHOUT_LOCKING = 4;

    private final AtomicInteger onDuty = new AtomicInteger();

    /** Odd while the members are changing, which they do under this object's monitor. */
    private volatile int version;

    private volatile @Nullable Worker newest;
    private volatile int size;
    private volatile int largestSize;
    private volatile long completedByFormerMembers;

    synchronized void add(Worker worker) {
        version++;
        link(worker);
        size++;
        largestSize = Math.max(largestSize, size);
        version++;
    }

    synchronized void remove(Worker worker) {
        version++;
        unlink(worker);
        size--;
        version++;
    }

    synchronized void replace(Worker leaving, Worker joining) {
        version++;
        unlink(leaving);
        link(joining);
        version++;
    }

    private void link(Worker worker) {
        Worker older = newest;
        worker.older = older;
        if (older != null) {
            older.newer = worker;
        }
        newest = worker;
        completedByFormerMembers -= worker.runner.completed();
    }

    private void unlink(Worker worker) {
        Worker older = worker.older;
        Worker newer = worker.newer;
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
        worker.newer = null;
        completedByFormerMembers += worker.runner.completed();
    }

    synchronized boolean contains(Worker worker) {
        return worker.newer != null || worker == newest;
    }

    /** Counts a worker as on duty: its thread is running, and will look at the queue before it retires. */
    void goOnDuty() {
        onDuty.incrementAndGet();
    }

    void goOffDuty() {
        onDuty.decrementAndGet();
    }

    int onDuty() {
        return onDuty.get();
    }

    /** Returns the first member. The others follow through {@link Worker#older}. */
    @Nullable
    public Worker newest() {
        return newest;
    }

    /** Returns the workers, newest first. One that joins or leaves during the call may or may not be included. */
    public List<Worker> members() {
        List<Worker> members = new ArrayList<>();
        for (Worker worker = newest; worker != null; worker = worker.older) {
            members.add(worker);
        }
        return members;
    }

    public int size() {
        return size;
    }

    public int largestSize() {
        return largestSize;
    }

    public TaskCounts counts() {
        for (int attempt = 0; attempt < ATTEMPTS_WITHOUT_LOCKING; attempt++) {
            int before = version;
            TaskCounts counts = addUp();
            if ((before & 1) == 0 && version == before) {
                return counts;
            }
        }
        synchronized (this) {
            return addUp();
        }
    }

    private TaskCounts addUp() {
        TaskCounts total = new TaskCounts(0, completedByFormerMembers);
        for (Worker worker = newest; worker != null; worker = worker.older) {
            total = total.plus(worker.runner.counts());
        }
        return total;
    }

    /** Returns the threads that are running a task, or are between two. */
    public List<Thread> busyThreads() {
        return members().stream()
                .filter(Worker::isBusy)
                .flatMap(worker -> Stream.ofNullable(worker.thread))
                .toList();
    }
}
