package io.heddle.internal.queue;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a pool that grows before it queues needs from its queue. The counts only grow. */
public interface CountedQueue<E> {
    /** Adds an element if there is room within the capacity, and wakes a consumer. */
    boolean offer(E element);

    /** Adds an element whatever the capacity, unless the queue has had this many arrivals. */
    boolean offerBefore(E element, long arrivalLimit);

    int capacity();

    long arrivals();

    /** Returns how many elements left in any other way than being taken by a worker. */
    long withdrawals();

    /** Call this before the queue is shared, if {@link #withdrawals} is needed. */
    void countWithdrawals();

    /** Tells whether an idle worker will see to it that the pool grows, so that a submitter need not count the tasks. */
    default boolean leavesGrowthToIdleWorker() {
        return false;
    }

    ArrivalTimes arrivalTimes();

    /** Returns how long the oldest element has waited, or 0 if there is none or it has no stamp. */
    long longestWaitNanos();

    /** Returns the oldest element. */
    @Nullable
    E peek();

    /** Returns the lists that hold the elements, each in the order of arrival. They are only for reading. */
    List<SegmentList<E>> lists();

    /** Looks for the first element of some kind in each list, and takes out one that passes the test. */
    @Nullable
    E withdrawFirstIf(Predicate<? super E> kind, Predicate<? super E> test);
}
