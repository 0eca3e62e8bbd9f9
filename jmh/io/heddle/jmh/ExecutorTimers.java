package io.heddle.jmh;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The timers of a {@link ScheduledExecutorService}. */
record ExecutorTimers(ScheduledExecutorService executor) implements Timers {
    static ExecutorTimers removingOnCancel(ScheduledThreadPoolExecutor executor) {
        executor.setRemoveOnCancelPolicy(true);
        return new ExecutorTimers(executor);
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    @Override
    public void submit(Runnable task) {
        Future<?> unused = executor.submit(task);
    }

    @Override
    public Object schedule(TimerAction action, long delayNanos) {
        return executor.schedule(action, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public boolean cancel(Object handle) {
        return ((Future<?>) handle).cancel(false);
    }

    @Override
    public boolean defersWork() {
        return executor instanceof ForkJoinPool;
    }

    @Override
    public void stop() throws InterruptedException {
        if (executor instanceof ScheduledThreadPoolExecutor pool) {
            // Handing back millions of timers one by one would take longer than the benchmark.
            pool.getQueue().clear();
        }
        executor.shutdownNow();
        Termination.await(executor);
    }
}
