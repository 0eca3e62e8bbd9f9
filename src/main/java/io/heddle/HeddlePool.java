package io.heddle;

import java.time.Duration;
import java.util.concurrent.ExecutorService;

/** What both of Heddle's pools can do beyond the JDK's, whether they come from a constructor or from a builder. */
public sealed interface HeddlePool extends ExecutorService permits HeddleExecutor, HeddleScheduledExecutor {
    /**
     * Sets both sizes in one step, in either direction. No task is interrupted or dropped: surplus threads end as they
     * become idle. A scheduler never has more threads than its core size, or one if that is 0.
     *
     * @param core the new core size
     * @param max the new maximum size
     * @throws IllegalArgumentException if {@code core} is negative, or {@code max} is less than 1 or than {@code core}
     */
    void resize(int core, int max);

    /**
     * Shuts the pool down and waits for its tasks. If time runs out, it calls {@code shutdownNow} and gives the
     * interrupted tasks up to one more second. If the caller is interrupted, it does so at once, does not wait, and
     * leaves the interrupt set.
     *
     * @param timeout how long to let queued and running tasks finish
     * @return the tasks that never ran, and the threads that did not stop
     * @throws IllegalArgumentException if the timeout is negative
     */
    ShutdownReport shutdownGracefully(Duration timeout);
}
