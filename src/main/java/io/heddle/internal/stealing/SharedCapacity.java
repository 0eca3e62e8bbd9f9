package io.heddle.internal.stealing;

import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.util.GuardedBy;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds all the queues together to one exact capacity, although a submitter usually writes nothing but its own queue.
 *
 * <p>Each queue has an <em>allowance</em>, which is the capacity of its list. The allowances and what is {@code unassigned} never add
 * up to more than the capacity, so an offer within an allowance needs no other check. A queue that has used up its allowance
 * comes here for more. If nothing is unassigned, every allowance is taken back, and the queues are counted. No task can
 * arrive meanwhile, so the count is exact. While the pool is nearly full, no allowances are given, and each task is admitted here.
 */
final class SharedCapacity {
    private static final int FIRST_ALLOWANCE_DIVISOR = 256;
    private static final int NEARLY_FULL_DIVISOR = 8;

    private final LocalQueues queues;
    private final AtomicLong withdrawals;

    /** Written under the monitor. */
    private volatile int capacity;

    @GuardedBy("this")
    private long unassigned;

    /** How many more tasks may be admitted here before the queues are counted again. While it is positive, no queue has an allowance. */
    @GuardedBy("this")
    private long countedRoom;

    SharedCapacity(LocalQueues queues, AtomicLong withdrawals, int capacity) {
        this.queues = queues;
        this.withdrawals = withdrawals;
        this.capacity = capacity;
    }

    int capacity() {
        return capacity;
    }

    synchronized void setCapacity(int newCapacity) {
        capacity = newCapacity;
        takeBackAllowances();
    }

    /** Adds a task that the queue has refused, unless the pool is full. */
    synchronized boolean offerBeyondAllowance(LocalQueue queue, Runnable task) {
        while (!queue.list.offer(task, 0, Long.MAX_VALUE)) {
            if (unassigned == 0 && countedRoom == 0) {
                recount();
            }
            if (countedRoom > 0) {
                countedRoom--;
                return queue.list.offer(task, Long.MAX_VALUE, Long.MAX_VALUE);
            }
            if (unassigned == 0) {
                return false;
            }
            raiseAllowance(queue.list);
        }
        return true;
    }

    /** Adds the task whatever the capacity, unless the queues have had so many arrivals. No other task arrives in between. */
    synchronized boolean offerBefore(LocalQueue queue, Runnable task, long arrivalLimit) {
        takeBackAllowances();
        return queues.arrivals() < arrivalLimit && queue.list.offer(task, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    @GuardedBy("this")
    private void raiseAllowance(SegmentList<Runnable> list) {
        int allowance = list.capacity();
        int more = (int) Math.min(unassigned, Math.max(allowance, capacity / FIRST_ALLOWANCE_DIVISOR + 1));
        unassigned -= more;
        list.setCapacity(allowance + more);
    }

    @GuardedBy("this")
    private void recount() {
        takeBackAllowances();
        long room = Math.max(capacity - queues.size(), 0);
        if (room <= capacity / NEARLY_FULL_DIVISOR) {
            countedRoom = room;
            return;
        }
        unassigned = capacity;
        for (LocalQueue queue : queues.all()) {
            int size = (int) queue.list.sizeAtMost();
            unassigned -= size;
            queue.list.setCapacity(size);
        }
    }

    @GuardedBy("this")
    private void takeBackAllowances() {
        unassigned = 0;
        countedRoom = 0;
        for (LocalQueue queue : queues.all()) {
            if (queue.list.capacity() > 0) {
                queue.list.setCapacity(0);
                if (queue.list.cutOffOffers()) {
                    withdrawals.incrementAndGet();
                }
            }
        }
    }
}
