package io.heddle.internal.stealing;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.BlockingWorkQueue;
import io.heddle.internal.queue.Cursor;
import io.heddle.internal.util.Arguments;

/** The queue of a work-stealing pool, as the engine uses it. */
public final class StealingWorkQueue extends BlockingWorkQueue {
    private final StealingQueue tasks;

    public StealingWorkQueue(StealingQueue tasks) {
        super(new StealingView(tasks));
        this.tasks = tasks;
        tasks.arrivalTimes().stampASample();
    }

    @Override
    public Taker newTaker() {
        return tasks.newTaker();
    }

    @Override
    public boolean withdraw(Runnable entry) {
        return tasks.withdraw(entry);
    }

    /** It has no timers. */
    @Override
    public boolean hasDueTask() {
        return !isEmpty();
    }

    /** A pool may have room beyond the capacity. */
    @Override
    public boolean mayHaveRoom() {
        return true;
    }

    @Override
    public int sizeWithoutLocking() {
        long size = 0;
        for (LocalQueue queue : tasks.queues.all()) {
            size += queue.list.sizeWithoutLocking();
        }
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    @Override
    public int capacity() {
        return tasks.capacity();
    }

    @Override
    public void checkCapacity(int capacity) {
        Arguments.atLeast(0, capacity, "resize: capacity");
    }

    @Override
    public void setCapacity(int capacity) {
        tasks.setCapacity(capacity);
    }

    @Override
    public long oldestWaitNanos() {
        long oldest = -1;
        for (LocalQueue queue : tasks.queues.all()) {
            oldest = Math.max(oldest, new Cursor<>(queue.list).oldestWaitNanos(entry -> -1));
        }
        return oldest;
    }

    @Override
    public ArrivalTimes arrivalTimes() {
        return tasks.arrivalTimes();
    }

    @Override
    public boolean mayHideSubtask(boolean isWatched) {
        return tasks.queues.hasWorkerWithoutQueue || (!isWatched && tasks.queues.hasWorkerSubmitted);
    }
}
