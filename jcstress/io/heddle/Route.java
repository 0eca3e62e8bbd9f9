package io.heddle;

import java.util.concurrent.LinkedBlockingQueue;

/** The ways by which a task reaches a pool's only worker. Each sample takes one at random. */
enum Route {
    STARTS_A_WORKER,
    WAKES_A_WORKER,
    QUEUES_THEN_STARTS_A_WORKER,
    THROUGH_A_JDK_QUEUE;

    static Route any() {
        return Chance.oneOf(values());
    }

    HeddleExecutor newPool() {
        return switch (this) {
            case STARTS_A_WORKER, WAKES_A_WORKER -> Pools.fixed(1);
            case QUEUES_THEN_STARTS_A_WORKER -> Pools.create(0, 1, Queues.unbounded());
            case THROUGH_A_JDK_QUEUE -> Pools.create(1, 1, new LinkedBlockingQueue<>());
        };
    }

    /** Starts the worker, if the task is to find one there. */
    void prepare(HeddleExecutor pool) {
        if (this == WAKES_A_WORKER || this == THROUGH_A_JDK_QUEUE) {
            Pools.startWorker(pool);
        }
    }
}
