package io.heddle.differential;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;

/**
 * Every deliberate difference that the comparison can meet, as what a user would have to add to the JDK's pool to get
 * Heddle's behaviour. So Heddle is held to each of them. Two cannot be mended, and scripts keep clear of those.
 *
 * <p>The other faults of the JDK that Heddle lacks need what no script has: a race, a failing thread factory, a handler
 * that queues, the passing of time, hundreds of timers, or a decorated one. They have tests of their own.
 */
record MendedJdk(Side side) implements Amendments {
    /** The JDK cannot order the futures of comparable tasks, so scripts only execute on a priority queue. */
    static boolean takesFutures(Shape shape) {
        return shape != Shape.PRIORITY;
    }

    /** With no keep-alive, the JDK's scheduler spins until its next timer is due, and so never comes to rest. */
    static boolean restsWithoutKeepAlive(Shape shape) {
        return shape != Shape.SCHEDULED;
    }

    /** Cancelled futures give up their room before a task is rejected. */
    @Override
    public RejectedExecutionHandler handler(RejectedExecutionHandler policy) {
        return (task, pool) -> {
            if (!pool.isShutdown() && pool.getQueue().stream().anyMatch(MendedJdk::isCancelled)) {
                pool.purge();
                pool.execute(task);
            } else {
                reject(policy, task, pool);
            }
        };
    }

    /** A future that a stock policy drops is cancelled. Where there is no older task to discard, the new one goes. */
    private static void reject(RejectedExecutionHandler policy, Runnable task, ThreadPoolExecutor pool) {
        BlockingQueue<Runnable> queue = pool.getQueue();
        if (policy instanceof DiscardOldestPolicy && !pool.isShutdown() && !queue.isEmpty()) {
            cancel(queue.peek());
            policy.rejectedExecution(task, pool);
        } else if (policy instanceof DiscardOldestPolicy
                || policy instanceof DiscardPolicy
                || (policy instanceof CallerRunsPolicy && pool.isShutdown())) {
            cancel(task);
        } else {
            policy.rejectedExecution(task, pool);
        }
    }

    /** A future that is skipped is cancelled. */
    @Override
    public void beforeExecuteThrows(Runnable element) {
        cancel(element);
    }

    /** A scheduler reports the failure of a periodic task, and of one that was given to {@code execute}. */
    @Override
    public void jobThrows(Job job, Throwable failure) {
        if (job.element instanceof RunnableScheduledFuture<?> timer
                && (job.executed || timer.isPeriodic())
                && !timer.isCancelled()) {
            side.uncaught(failure);
        }
    }

    /** A timer that is cancelled after a shutdown does not keep the scheduler from terminating. */
    @Override
    public void cancelled(Job job) {
        if (job.element instanceof RunnableScheduledFuture<?> && side.pool.isShutdown()) {
            side.pool.remove(job.element);
        }
    }

    private static boolean isCancelled(Runnable task) {
        return task instanceof Future<?> future && future.isCancelled();
    }

    private static void cancel(Runnable task) {
        if (task instanceof Future<?> future) {
            future.cancel(false);
        }
    }
}
