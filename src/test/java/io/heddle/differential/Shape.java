package io.heddle.differential;

import io.heddle.HeddleQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** The kinds of pool that are compared. */
enum Shape {
    HEDDLE_QUEUE,
    BOUNDED_HEDDLE_QUEUE,
    LINKED,
    ARRAY,
    DEQUE,
    PRIORITY,
    SYNCHRONOUS,
    CACHED,
    SCHEDULED;

    private static final int CAPACITY = 2;

    /** The JDK's pool gets the queue that a HeddleQueue stands in for. */
    BlockingQueue<Runnable> newQueue(boolean forHeddle) {
        return switch (this) {
            case HEDDLE_QUEUE -> forHeddle ? new HeddleQueue<>() : new LinkedBlockingQueue<>();
            case BOUNDED_HEDDLE_QUEUE -> forHeddle ? new HeddleQueue<>(CAPACITY) : new LinkedBlockingQueue<>(CAPACITY);
            case LINKED -> new LinkedBlockingQueue<>();
            case ARRAY -> new ArrayBlockingQueue<>(CAPACITY);
            case DEQUE -> new LinkedBlockingDeque<>(CAPACITY);
            case PRIORITY -> new PriorityBlockingQueue<>();
            case SYNCHRONOUS -> new SynchronousQueue<>();
            case CACHED, SCHEDULED -> throw new IllegalStateException(this + " makes its own queue");
        };
    }
}
