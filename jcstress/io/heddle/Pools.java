package io.heddle;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Small pools for the tests, which make one for every sample.
 *
 * <p>jcstress builds thousands of states ahead of the actors and runs the arbiters long after them. So a state starts no
 * thread, and its actors shut its pool down.
 */
final class Pools {
    private Pools() {}

    static HeddleExecutor fixed(int workers) {
        return create(workers, workers, Queues.unbounded());
    }

    /** A worker beyond {@code core} retires as soon as it finds no task. */
    static HeddleExecutor create(int core, int maximum, BlockingQueue<Runnable> queue) {
        return new HeddleExecutor(core, maximum, 1, TimeUnit.NANOSECONDS, queue, Pools::newDaemon);
    }

    /** Likewise, but from the builder, so that it grows before it queues. */
    static HeddleExecutor growingFirst(int core, int maximum, int capacity) {
        return HeddleExecutor.builder("stress")
                .threads(core, maximum)
                .queueCapacity(capacity)
                .keepAlive(Duration.ofNanos(1))
                .daemon(true)
                .build();
    }

    static HeddleScheduledExecutor scheduler() {
        return new HeddleScheduledExecutor(1, Pools::newDaemon);
    }

    /** Returns once the worker has run a task, and so is about to look for another. */
    static void startWorker(ExecutorService pool) {
        CountingTask first = new CountingTask();
        first.offerTo(pool);
        first.awaitRun();
    }

    static String awaitTermination(ExecutorService pool) {
        return Patience.await(pool::isTerminated) ? "terminated" : "never terminated";
    }

    /** A worker that is stuck must not keep the JVM from reporting it. */
    private static Thread newDaemon(Runnable worker) {
        Thread thread = new Thread(worker);
        thread.setDaemon(true);
        return thread;
    }
}
