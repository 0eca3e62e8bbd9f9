package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.fairness.FairQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Chain;
import io.heddle.internal.util.Heap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each task's place in the {@link FairQueue}, its tenant's counts and its deadline in step with each other. The
 * lanes' lock guards it. Only {@link #join} needs memory.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes.
final class SortedTasks<T> {
    /** One task. It is in the heap of deadlines until it starts, if it has one. */
    static final class Standing<T> extends Heap.Node<Standing<T>> {
        final T task;
        final Tenant<Standing<T>> tenant;
        final @Nullable DeadlineTask deadline;
        private final Arrival arrival;
        private final FairQueue.Entry<Standing<T>> entry;

        private Standing(
                T task,
                Tenant<Standing<T>> tenant,
                @Nullable DeadlineTask deadline,
                long since,
                int priority,
                FairQueue<Standing<T>> order) {
            this.task = task;
            this.tenant = tenant;
            this.deadline = deadline;
            arrival = new Arrival(since);
            entry = order.join(this, tenant.member, priority, since);
        }

        boolean isReady() {
            return entry.isReady();
        }

        private long dueTime() {
            return deadline == null ? 0 : deadline.dueTime();
        }
    }

    private static final class Arrival extends Chain.Link<Arrival> {
        final long since;

        Arrival(long since) {
            this.since = since;
        }
    }

    final FairQueue<Standing<T>> order;
    final Tenants<Standing<T>> tenants;
    private final Heap<Standing<T>> deadlines =
            new Heap<>((one, other) -> Long.signum(one.dueTime() - other.dueTime()));

    /** The waiting tasks, in the order in which they joined. */
    private final Chain<Arrival> arrivals = new Chain<>();

    SortedTasks(LaneSettings settings) {
        order = new FairQueue<>(settings.strictPriorityNanos());
        tenants = new Tenants<>(settings, order);
    }

    Standing<T> join(T task, Route route, @Nullable DeadlineTask deadline, long since) {
        var standing = new Standing<>(task, tenants.get(route.tenant()), deadline, since, route.priority(), order);
        tenants.count(standing.tenant, 1, 0);
        arrivals.addLast(standing.arrival);
        if (deadline != null) {
            deadlines.add(standing);
        }
        return standing;
    }

    void makeReady(Standing<T> standing, boolean hasWaited, long now) {
        order.makeReady(standing.entry, hasWaited, now);
    }

    T startNext(long now) {
        Standing<T> standing = order.startNext(now).task;
        countStart(standing, now);
        return standing.task;
    }

    void startOutOfTurn(Standing<T> standing, long now) {
        order.start(standing.entry, now);
        countStart(standing, now);
    }

    private void countStart(Standing<T> standing, long now) {
        stopWaiting(standing);
        tenants.count(standing.tenant, -1, 1);
        if (standing.tenant != tenants.nobody) {
            standing.tenant.waitNanos += now - standing.arrival.since;
        }
    }

    void finish(Standing<T> standing, long now) {
        long nanos = order.finish(standing.entry, now);
        if (standing.tenant != tenants.nobody) {
            standing.tenant.workerNanos += nanos;
            standing.tenant.completed++;
        }
        tenants.count(standing.tenant, 0, -1);
    }

    /** Removes a task that has not started. */
    void leave(Standing<T> standing, long now) {
        stopWaiting(standing);
        order.leave(standing.entry, now);
        tenants.count(standing.tenant, -1, 0);
    }

    private void stopWaiting(Standing<T> standing) {
        arrivals.remove(standing.arrival);
        if (deadlines.contains(standing)) {
            deadlines.remove(standing);
        }
    }

    /** Returns -1 if no task waits. It needs no lock: the plain read pairs with nothing, and at worst gives a task that has just left. */
    long oldestWaitNanos() {
        Arrival first = arrivals.first();
        return first == null ? -1 : Math.max(Parker.system.nanoTime() - first.since, 0);
    }

    /** Returns the task, ready or not, that has the earliest deadline. */
    @Nullable
    Standing<T> firstDue() {
        return deadlines.first();
    }
}
