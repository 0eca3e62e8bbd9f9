package io.heddle.internal.queue;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;

/** Picks the adapter for a queue that a pool was given. Nothing else asks what kind of queue a pool has. */
public final class WorkQueues {
    private WorkQueues() {}

    public static WorkQueue adapt(BlockingQueue<Runnable> queue) {
        if (queue instanceof HandOffQueue handOff) {
            return new BlockingWorkQueue(queue) {
                @Override
                public ArrivalTimes arrivalTimes() {
                    return handOff.arrivalTimes();
                }

                @Override
                public boolean isDrained() {
                    return handOff.isDrained();
                }
            };
        }
        return queue instanceof PriorityBlockingQueue<Runnable> priorities && priorities.comparator() == null
                ? new NaturalOrderQueue(queue)
                : new BlockingWorkQueue(queue);
    }
}
