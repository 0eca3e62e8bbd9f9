package io.heddle.soak;

import io.heddle.HeddleQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.IntFunction;

/** The ways to make a pool: the constructor on each kind of queue, the cached pool's factory, and the builders. */
enum Kind {
    HEDDLE_QUEUE(capacity -> new HeddleQueue<>()),
    BOUNDED_HEDDLE_QUEUE(HeddleQueue::new),
    ARRAY_QUEUE(ArrayBlockingQueue::new),
    LINKED_QUEUE(LinkedBlockingQueue::new),
    DEQUE(LinkedBlockingDeque::new),
    PRIORITY_QUEUE(capacity -> new PriorityBlockingQueue<>()),
    DELAY_QUEUE(capacity -> delayQueue()),
    SYNCHRONOUS_QUEUE(capacity -> new SynchronousQueue<>()),
    SUBCLASSED_QUEUE(LastInFirstOut::new),
    CACHED(null),
    BUILDER(null),
    BUILDER_WITH_OWN_QUEUE(LinkedBlockingQueue::new),
    SCHEDULER(null),
    SCHEDULER_BUILDER(null);

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final IntFunction<BlockingQueue<Runnable>> queues;

    Kind(IntFunction<BlockingQueue<Runnable>> queues) {
        this.queues = queues;
    }

    BlockingQueue<Runnable> newQueue(int capacity) {
        return queues.apply(Math.max(capacity, 1));
    }

    boolean isScheduler() {
        return this == SCHEDULER || this == SCHEDULER_BUILDER;
    }

    boolean ordersTasks() {
        return this == PRIORITY_QUEUE || this == DELAY_QUEUE;
    }

    @SuppressWarnings("unchecked") // It is only given tasks that are Delayed.
    private static BlockingQueue<Runnable> delayQueue() {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<Ticket.Ranked>();
    }

    private static final class LastInFirstOut extends LinkedBlockingDeque<Runnable> {
        private static final long serialVersionUID = 1;

        LastInFirstOut(int capacity) {
            super(capacity);
        }

        @Override
        public boolean offer(Runnable task) {
            return offerFirst(task);
        }
    }
}
