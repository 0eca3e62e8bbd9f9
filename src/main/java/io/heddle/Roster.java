package io.heddle;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The workers of a pool, and the counts that outlive them. The {@link WorkerSet}'s lock guards everything here, except
 * that {@link #checkedIn} may be read without it.
 */
final class Roster implements Iterable<Worker> {
    private final Set<Worker> members = new LinkedHashSet<>();
    private final AtomicInteger checkedIn = new AtomicInteger();
    private int largestSize;
    private long completedByFormerMembers;

    void add(Worker worker) {
        members.add(worker);
        largestSize = Math.max(largestSize, members.size());
        completedByFormerMembers -= worker.counts().completed();
        if (worker.thread != null) {
            checkedIn.incrementAndGet();
        }
    }

    void remove(Worker worker) {
        members.remove(worker);
        completedByFormerMembers += worker.counts().completed();
        if (worker.thread != null) {
            checkedIn.decrementAndGet();
        }
    }

    /** Records that the current thread runs the worker. Refuses a worker that is not a member, or has a thread. */
    boolean checkIn(Worker worker) {
        if (worker.thread != null || !members.contains(worker)) {
            return false;
        }
        worker.thread = Thread.currentThread();
        checkedIn.incrementAndGet();
        return true;
    }

    /** Returns how many members are known to have a running thread. */
    int checkedIn() {
        return checkedIn.get();
    }

    int size() {
        return members.size();
    }

    int largestSize() {
        return largestSize;
    }

    TaskCounts counts() {
        TaskCounts total = new TaskCounts(0, completedByFormerMembers);
        for (Worker worker : members) {
            total = total.plus(worker.counts());
        }
        return total;
    }

    @Override
    public Iterator<Worker> iterator() {
        return members.iterator();
    }
}
