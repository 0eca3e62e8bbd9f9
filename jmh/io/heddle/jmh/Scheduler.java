package io.heddle.jmh;

import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The schedulers to compare. All of them let go of a timer when it is cancelled. */
public enum Scheduler implements Peer {
    JDK,
    HEDDLE,
    /** Has one thread, whatever the number of workers. */
    NETTY,
    /** Has a thread for its timers beside the workers. */
    FORK_JOIN;

    @Override
    public boolean isAvailable() {
        return this != FORK_JOIN || ScheduledExecutorService.class.isAssignableFrom(ForkJoinPool.class);
    }

    Timers start(int workers) {
        return switch (this) {
            case JDK -> ExecutorTimers.removingOnCancel(new ScheduledThreadPoolExecutor(workers));
            case HEDDLE -> ExecutorTimers.removingOnCancel(new HeddleScheduledExecutor(workers));
            case NETTY -> new NettyTimers();
            case FORK_JOIN -> new ExecutorTimers((ScheduledExecutorService) Executors.newWorkStealingPool(workers));
        };
    }
}
