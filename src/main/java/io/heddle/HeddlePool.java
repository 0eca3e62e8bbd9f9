package io.heddle;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;

/**
 * What both of Heddle's pools can do beyond the JDK's, whether they come from a constructor or from a builder. Do not implement it. It is
 * not sealed only because frameworks make proxies with all the interfaces of a pool.
 */
public interface HeddlePool extends ExecutorService {
    /**
     * Takes a snapshot of the pool's threads, queue, counts and timings. It waits for no lock that a task needs, unless a
     * queue of your own does so to tell its size.
     *
     * @return the snapshot
     */
    PoolStats stats();

    /**
     * Turns the timing of waits and runs on or off. It is on in a pool from a builder, and off in any other. The counts
     * are always kept.
     *
     * @param on whether to time tasks from now on
     */
    void setTiming(boolean on);

    /**
     * Looks for what is wrong with the pool now. If tasks are waiting, it watches the pool for about 200 ms first. A
     * task counts as stuck, and a pool as stalled, after the builder's {@link PoolBuilder#onStuckTask threshold}, or else after 30 seconds.
     *
     * @return the findings, causes before their symptoms; none for a healthy pool
     */
    List<Finding> diagnose();

    /**
     * Like {@link #diagnose()}, with your own idea of a stuck task and a stalled pool.
     *
     * @param stuckAfter how long a task may run, and tasks may wait with none finishing; it must be positive
     * @return the findings
     */
    List<Finding> diagnose(Duration stuckAfter);

    /**
     * Sets both sizes in one step, in either direction. No task is interrupted or dropped: threads beyond the maximum end
     * as they become idle, and those beyond the core after the keep-alive. A scheduler does not grow past its core size.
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
     * <p>A scheduler does not wait for timers that cannot be due in time, and reports them as never run. One of the
     * pool's own tasks may call this, and then waits for all the others.
     *
     * @param timeout how long to let queued and running tasks finish
     * @return the tasks that never ran, those that were interrupted, and the threads that did not stop
     * @throws IllegalArgumentException if the timeout is negative
     */
    ShutdownReport shutdownGracefully(Duration timeout);
}
