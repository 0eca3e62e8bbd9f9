package io.heddle.soak;

import io.heddle.HeddleQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** The kinds of pool, which mostly differ in their queue. The faster a kind is, the longer its floods. */
enum Kind {
    HEDDLE_UNBOUNDED(4_000_000),
    HEDDLE_BOUNDED(1_500_000),
    GROW_FIRST_UNBOUNDED(2_000_000),
    GROW_FIRST_BOUNDED(1_000_000),
    STEALING_UNBOUNDED(2_000_000),
    STEALING_BOUNDED(1_000_000),
    ARRAY(50_000),
    LINKED(50_000),
    DEQUE(50_000),
    PRIORITY(50_000),
    DELAY(50_000),
    SYNCHRONOUS(500),
    SUBCLASS(5_000),
    CACHED(2_000),
    SCHEDULER(50_000);

    final int floodSize;

    Kind(int floodSize) {
        this.floodSize = floodSize;
    }

    boolean isScheduler() {
        return this == SCHEDULER;
    }

    boolean growsFirst() {
        return this == GROW_FIRST_UNBOUNDED || this == GROW_FIRST_BOUNDED || steals();
    }

    boolean steals() {
        return this == STEALING_UNBOUNDED || this == STEALING_BOUNDED;
    }

    boolean hasHeddleQueue() {
        return this == HEDDLE_UNBOUNDED || this == HEDDLE_BOUNDED || growsFirst();
    }

    boolean comparesTasks() {
        return this == PRIORITY || this == DELAY;
    }

    boolean isBounded() {
        return switch (this) {
            case HEDDLE_BOUNDED, GROW_FIRST_BOUNDED, STEALING_BOUNDED, ARRAY, DEQUE, SYNCHRONOUS, SUBCLASS -> true;
            default -> false;
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // A DelayQueue is no queue of Runnables, though its tasks are.
    BlockingQueue<Runnable> newQueue(int capacity) {
        return switch (this) {
            case HEDDLE_UNBOUNDED -> new HeddleQueue<>();
            case HEDDLE_BOUNDED -> new HeddleQueue<>(capacity);
            case ARRAY -> new ArrayBlockingQueue<>(capacity);
            case LINKED -> new LinkedBlockingQueue<>();
            case DEQUE -> new LinkedBlockingDeque<>(capacity);
            case PRIORITY -> new PriorityBlockingQueue<>();
            case DELAY -> (BlockingQueue) new DelayQueue<Task>();
            case SYNCHRONOUS -> new SynchronousQueue<>();
            case SUBCLASS -> new ReluctantQueue();
            default -> throw new IllegalStateException(this + " makes its own queue");
        };
    }
}
