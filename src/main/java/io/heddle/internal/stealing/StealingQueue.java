package io.heddle.internal.stealing;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.Consumers;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.queue.Cursor;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.StackRoom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of a work-stealing pool. A worker adds to its own {@link LocalQueue}, and any other thread to one that it shares
 * with few others.
 *
 * <p>No task is stranded, because every addition is followed by a wake-up, a worker's own too: that worker may block next. The
 * wake-up only reads, unless a worker sleeps and none is searching.
 */
public final class StealingQueue implements CountedQueue<Runnable> {
    final LocalQueues queues;
    private final OwnQueues byWorker;
    private final Consumers<Runnable> idle;
    private final SharedCapacity capacity;
    private final Parker parker;
    private final AtomicLong withdrawals = new AtomicLong();
    private volatile boolean isGrowthOwed;

    public StealingQueue(int capacity) {
        this(capacity, SegmentQueue.SEGMENT_LENGTH, Parker.system);
    }

    public StealingQueue(int capacity, int segmentLength, Parker parker) {
        this.parker = parker;
        queues = new LocalQueues(segmentLength, parker);
        byWorker = queues.byWorker;
        idle = new Consumers<>(queues, parker);
        this.capacity = new SharedCapacity(queues, withdrawals, capacity);
    }

    /**
     * Has each worker turn to the oldest task of all at each turn, for a pool that predicts waits from the order of arrival. Call this
     * before any worker starts.
     */
    public void keepRoughlyInOrder() {
        queues.keepsOrder = true;
        queues.arrivalTimes.stampEveryArrival();
    }

    public WorkQueue.Taker newTaker() {
        return new Thief(queues, idle, parker);
    }

    @Override
    public boolean offer(Runnable task) {
        StackRoom.require();
        OwnQueue own = byWorker.ofCurrentThread();
        LocalQueue queue = own != null ? own.queue : queues.forOutsider();
        boolean isAdded = own != null ? own.offer(task) : queue.list.offer(task, 0, Long.MAX_VALUE);
        return isAdded ? announce(queue) : capacity.offerBeyondAllowance(queue, task) && announceOwn(own, queue);
    }

    @Override
    public boolean offerBefore(Runnable task, long arrivalLimit) {
        StackRoom.require();
        OwnQueue own = byWorker.ofCurrentThread();
        LocalQueue queue = own != null ? own.queue : queues.forOutsider();
        return capacity.offerBefore(queue, task, arrivalLimit) && announceOwn(own, queue);
    }

    /** Puts a task back that was taken from this queue. That seldom needs memory. */
    void restore(LocalQueue queue, Runnable task) {
        capacity.offerBefore(queue, task, Long.MAX_VALUE);
        announce(queue);
    }

    private boolean announceOwn(@Nullable OwnQueue own, LocalQueue queue) {
        if (own != null) {
            own.findBack();
            if (!queues.hasWorkerSubmitted) {
                queues.hasWorkerSubmitted = true;
            }
        }
        return announce(queue);
    }

    private boolean announce(LocalQueue queue) {
        if (idle.elementAdded()) {
            queue.arrivalTimes.consumerWoken();
        }
        return true;
    }

    /** See {@link GrowthByWorkers}. */
    @Override
    public boolean leavesGrowthToIdleWorker() {
        if (!isGrowthOwed) {
            if (!idle.isAnyResting()) {
                return false;
            }
            isGrowthOwed = true;
        }
        // The flag comes first: a worker stops resting and then reads it.
        return idle.isAnyResting();
    }

    /** Tells a worker that has stopped resting whether growth is now up to it. It must then count the tasks. */
    boolean takeOverGrowth() {
        boolean isUpToCaller = isGrowthOwed && !idle.isAnyResting();
        if (isUpToCaller) {
            isGrowthOwed = false;
        }
        return isUpToCaller;
    }

    /** Leaves it to the next worker that ends a wait, as a new one does for its first task. */
    void passOnGrowth() {
        isGrowthOwed = true;
    }

    @Override
    public int capacity() {
        return capacity.capacity();
    }

    public void setCapacity(int newCapacity) {
        capacity.setCapacity(newCapacity);
    }

    @Override
    public long arrivals() {
        return queues.arrivals();
    }

    @Override
    public long withdrawals() {
        return withdrawals.get();
    }

    /** They are always counted. */
    @Override
    public void countWithdrawals() {}

    /** Counts a task that has left in any other way than being taken by a worker, and returns the argument. */
    boolean countIf(boolean isWithdrawn) {
        if (isWithdrawn) {
            withdrawals.incrementAndGet();
        }
        return isWithdrawn;
    }

    /** Takes back this very task, even if the heap is full. */
    public boolean withdraw(Runnable task) {
        for (LocalQueue queue : queues.all()) {
            if (countIf(queue.list.removeNewest(task))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Runnable withdrawFirstIf(Predicate<? super Runnable> kind, Predicate<? super Runnable> test) {
        StackRoom.require();
        for (LocalQueue queue : queues.all()) {
            Runnable task = new Cursor<>(queue.list).removeNextIf(kind, test);
            if (countIf(task != null)) {
                return task;
            }
        }
        return null;
    }

    @Override
    public @Nullable Runnable peek() {
        for (LocalQueue queue = queues.oldest(); queue != null; queue = queues.oldest()) {
            Runnable task = queue.list.peek();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    @Override
    public List<SegmentList<Runnable>> lists() {
        List<SegmentList<Runnable>> lists = new ArrayList<>();
        for (LocalQueue queue : queues.all()) {
            lists.add(queue.list);
        }
        return lists;
    }

    @Override
    public ArrivalTimes arrivalTimes() {
        return queues.arrivalTimes;
    }

    @Override
    public long longestWaitNanos() {
        long longest = 0;
        for (LocalQueue queue : queues.all()) {
            longest = Math.max(longest, queue.list.longestWaitNanos());
        }
        return longest;
    }
}
