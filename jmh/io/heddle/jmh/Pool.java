package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** The pools to compare, each with a fixed number of workers and an unbounded queue. */
public enum Pool implements Peer {
    JDK,
    HEDDLE,
    HEDDLE_STEALING,
    /** In first-in-first-out mode, as from {@link Executors#newWorkStealingPool(int)}. */
    FORK_JOIN,
    /** In last-in-first-out mode, as the common pool is. */
    FORK_JOIN_LIFO,
    JBOSS,
    JETTY,
    /** A virtual thread for each task, whatever the number of workers. */
    VIRTUAL;

    @Override
    public boolean isAvailable() {
        return this != VIRTUAL || Runtime.version().feature() >= 21;
    }

    ExecutorService start(int workers) throws Exception {
        return switch (this) {
            case JDK -> Executors.newFixedThreadPool(workers);
            case HEDDLE -> HeddleExecutors.newFixedThreadPool(workers);
            case HEDDLE_STEALING ->
                HeddleExecutor.builder("benchmark")
                        .threads(workers)
                        .queueCapacity(Integer.MAX_VALUE)
                        .workStealing()
                        .build();
            case FORK_JOIN -> Executors.newWorkStealingPool(workers);
            case FORK_JOIN_LIFO -> new ForkJoinPool(workers);
            case JBOSS ->
                new EnhancedQueueExecutor.Builder()
                        .setMaximumPoolSize(workers)
                        .setCorePoolSize(workers)
                        .setQueueLimited(false)
                        .setRegisterMBean(false)
                        .build();
            case JETTY -> new JettyExecutorService(workers);
            case VIRTUAL ->
                (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null);
        };
    }
}
