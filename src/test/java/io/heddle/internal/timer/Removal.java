package io.heddle.internal.timer;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The ways of taking timers that are not due out of a scheduler. */
enum Removal {
    REMOVE,
    CANCEL_AND_PURGE,
    QUEUE_REMOVE,
    QUEUE_REMOVE_IF,
    QUEUE_CLEAR;

    void emptyTheQueueOf(ScheduledThreadPoolExecutor scheduler) {
        BlockingQueue<Runnable> queue = scheduler.getQueue();
        switch (this) {
            case REMOVE -> List.copyOf(queue).forEach(scheduler::remove);
            case CANCEL_AND_PURGE -> {
                List.copyOf(queue).forEach(entry -> ((Future<?>) entry).cancel(false));
                scheduler.purge();
            }
            case QUEUE_REMOVE -> List.copyOf(queue).forEach(queue::remove);
            case QUEUE_REMOVE_IF -> queue.removeIf(entry -> true);
            case QUEUE_CLEAR -> queue.clear();
        }
    }
}
