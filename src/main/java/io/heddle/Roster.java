package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;

/**
 * The workers of a pool, and the counts that outlive them.
 *
 * <p>It changes only under the {@link WorkerSet}'s lock, and is read without one, so that watching a pool never holds
 * it up. A worker leaves the members and its tasks join the total in one write, so no reader counts them twice or not
 * at all.
 */
final class Roster {
    private record Snapshot(List<Worker> members, int largestSize, long completedByFormerMembers) {
        Snapshot with(Worker worker) {
            List<Worker> more = new ArrayList<>(members);
            more.add(worker);
            return new Snapshot(
                    more,
                    Math.max(largestSize, more.size()),
                    completedByFormerMembers - worker.runner.counts().completed());
        }

        Snapshot without(Worker worker) {
            List<Worker> fewer = new ArrayList<>(members);
            fewer.remove(worker);
            return new Snapshot(
                    fewer,
                    largestSize,
                    completedByFormerMembers + worker.runner.counts().completed());
        }
    }

    private static final VarHandle ON_DUTY = Handles.field(MethodHandles.lookup(), "onDuty", int.class);

    private volatile int onDuty;
    private volatile Snapshot snapshot = new Snapshot(List.of(), 0, 0);

    void add(Worker worker) {
        Snapshot before = snapshot;
        snapshot = before.with(worker);
    }

    void remove(Worker worker) {
        Snapshot before = snapshot;
        snapshot = before.without(worker);
    }

    void replace(Worker leaving, Worker joining) {
        Snapshot before = snapshot;
        snapshot = before.without(leaving).with(joining);
    }

    /** Counts a member whose thread is running, and will look at the queue before it leaves. */
    void goOnDuty() {
        ON_DUTY.getAndAdd(this, 1);
    }

    void goOffDuty() {
        ON_DUTY.getAndAdd(this, -1);
    }

    int onDuty() {
        return onDuty;
    }

    /** Returns the members at this moment. The list must not be changed. */
    List<Worker> members() {
        return snapshot.members();
    }

    int largestSize() {
        return snapshot.largestSize();
    }

    /** Returns how many tasks are completed or settled. */
    long finished() {
        Snapshot current = snapshot;
        long total = current.completedByFormerMembers();
        for (Worker worker : current.members()) {
            total += worker.runner.finished();
        }
        return total;
    }

    TaskCounts counts() {
        Snapshot current = snapshot;
        TaskCounts total = new TaskCounts(0, current.completedByFormerMembers());
        for (Worker worker : current.members()) {
            total = total.plus(worker.runner.counts());
        }
        return total;
    }
}
