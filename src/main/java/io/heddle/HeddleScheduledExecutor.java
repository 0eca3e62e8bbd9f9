package io.heddle;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.diagnosis.PoolRegistry;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolHooks;
import io.heddle.internal.future.InvokeAll;
import io.heddle.internal.future.InvokeAny;
import io.heddle.internal.pool.Deferred;
import io.heddle.internal.pool.GracefulShutdown;
import io.heddle.internal.pool.PoolParts;
import io.heddle.internal.pool.SchedulerParts;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.Scheduler;
import io.heddle.internal.timer.TimerSubmitter;
import io.heddle.internal.timer.TimerWorkQueue;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.NoThreads;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A drop-in {@link ScheduledThreadPoolExecutor}, on the same engine as {@link HeddleExecutor}. Scheduling and
 * cancelling a far timer take constant time, and threads that do so do not share a lock.
 *
 * <p>It differs where the JDK's scheduler is silent or leaks. What a periodic task or a task given to {@code execute}
 * throws also goes to the thread's uncaught-exception handler. With remove-on-cancel off, at most 512 cancelled tasks
 * stay in the queue, and none does after shutdown.
 */
public class HeddleScheduledExecutor extends ScheduledThreadPoolExecutor implements HeddlePool {

    private final Deferred<SchedulerParts> deferred;

    private volatile ThreadFactory threadFactory;

    /**
     * Creates a scheduler with the default thread factory that throws when it refuses a task.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public HeddleScheduledExecutor(int corePoolSize) {
        this(corePoolSize, Executors.defaultThreadFactory(), new AbortPolicy());
    }

    /**
     * Creates a scheduler that throws when it refuses a task.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @param threadFactory makes the pool's threads
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public HeddleScheduledExecutor(int corePoolSize, ThreadFactory threadFactory) {
        this(corePoolSize, threadFactory, new AbortPolicy());
    }

    /**
     * Creates a scheduler with the default thread factory.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @param handler gets the tasks that are submitted after shutdown
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public HeddleScheduledExecutor(int corePoolSize, RejectedExecutionHandler handler) {
        this(corePoolSize, Executors.defaultThreadFactory(), handler);
    }

    /**
     * Creates a scheduler. No thread starts until there is a task.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @param threadFactory makes the pool's threads
     * @param handler gets the tasks that are submitted after shutdown
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public HeddleScheduledExecutor(int corePoolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        this(Scheduler.limitsFor(corePoolSize), threadFactory, handler, SchedulerParts.Settings.dropIn(Parker.system));
    }

    @SuppressWarnings("this-escape") // The parts only store the reference.
    HeddleScheduledExecutor(
            Limits limits,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            SchedulerParts.Settings settings) {
        super(0, NoThreads.FACTORY);
        this.threadFactory = Agents.threadFactory(Arguments.notNull(threadFactory, "threadFactory"));
        Arguments.notNull(handler, "handler");
        var hooks = new Hooks();
        var member = new PoolRegistry.Member(this);
        var host = new PoolParts.Host(this, hooks, PoolStats.FACTORY, Parker.system.nanoTime(), member);
        boolean isSubclassed = getClass() != HeddleScheduledExecutor.class;
        deferred = new Deferred<>() {
            @Override
            protected SchedulerParts make() {
                return new SchedulerParts(host, hooks, isSubclassed, settings, limits, handler);
            }
        };
        deferred.makeIfFirstOfItsKind(settings.profile(), TimerWorkQueue.class);
        member.register();
    }

    /**
     * Starts to build a scheduler that removes cancelled timers at once, skips missed ticks, and is never silent.
     *
     * @param name the name of the pool, in its threads' names and in its messages
     * @return a builder whose defaults are ready to use
     * @throws IllegalArgumentException if the name is blank
     */
    public static HeddleScheduledExecutorBuilder builder(String name) {
        return new HeddleScheduledExecutorBuilder(name);
    }

    final PoolParts parts() {
        return deferred.get().pool;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return deferred.get().submitter.schedule(task, delay, unit);
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return deferred.get().submitter.schedule(task, delay, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return deferred.get().submitter.scheduleAtFixedRate(task, initialDelay, period, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return deferred.get().submitter.scheduleWithFixedDelay(task, initialDelay, delay, unit);
    }

    @Override
    public void execute(Runnable task) {
        deferred.get().submitter.execute(task, this);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return schedule(Executors.callable(Arguments.notNull(task, "task"), result), 0, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return new InvokeAll<T>(parts().tasks, this, this::newTaskFor)
                .await(tasks, Parker.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return new InvokeAll<T>(parts().tasks, this, this::newTaskFor).await(tasks, timeout, unit);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return new InvokeAny<T>(parts().futures, this, this::newTaskFor).await(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new InvokeAny<T>(parts().futures, this, this::newTaskFor).await(tasks, timeout, unit);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return parts().tasks.newFuture(task, result);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return parts().tasks.newFuture(task);
    }

    @Override
    public PoolStats stats() {
        return parts().monitor.stats();
    }

    @Override
    public void setTiming(boolean on) {
        parts().monitor.setTiming(on);
    }

    @Override
    public List<Finding> diagnose() {
        return parts().monitor.diagnose();
    }

    @Override
    public List<Finding> diagnose(Duration stuckAfter) {
        return parts().monitor.diagnose(stuckAfter);
    }

    @Override
    public void resize(int core, int max) {
        parts().toConfigure().resizer.resize(core, max);
    }

    @Override
    public ShutdownReport shutdownGracefully(Duration timeout) {
        return GracefulShutdown.of(this, parts(), timeout);
    }

    @Override
    public void shutdown() {
        deferred.get().scheduler.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return parts().shutdown.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return !parts().state.isRunning();
    }

    @Override
    public boolean isTerminating() {
        return parts().state.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return parts().state.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return parts().shutdown.awaitTermination(timeout, unit);
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return threadFactory;
    }

    @Override
    public void setThreadFactory(ThreadFactory threadFactory) {
        parts().toConfigure();
        this.threadFactory = Arguments.notNull(threadFactory, "threadFactory");
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return parts().rejector.handler();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        parts().toConfigure().setHandler(handler);
    }

    @Override
    public int getCorePoolSize() {
        return parts().resizer.limits().core();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        parts().toConfigure().resizer.changeLimits(limits -> limits.withSizes(corePoolSize, limits.maximum()));
    }

    @Override
    public int getMaximumPoolSize() {
        return parts().resizer.limits().maximum();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        parts().toConfigure().resizer.changeLimits(limits -> limits.withSizes(limits.core(), maximumPoolSize));
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return parts().resizer.keepAlive(unit);
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        parts().toConfigure().resizer.changeLimits(limits -> limits.withKeepAlive(time, unit));
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return parts().resizer.limits().coreTimesOut();
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        parts().toConfigure().resizer.changeLimits(limits -> limits.withCoreTimeOut(value));
    }

    @Override
    public boolean prestartCoreThread() {
        return parts().resizer.prestartCoreThread();
    }

    @Override
    public int prestartAllCoreThreads() {
        return parts().resizer.prestartAllCoreThreads();
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return parts().queue.view();
    }

    @Override
    public boolean remove(Runnable task) {
        return parts().backlog.remove(task);
    }

    @Override
    public void purge() {
        parts().backlog.purge();
    }

    @Override
    public int getPoolSize() {
        return parts().workerList.size();
    }

    @Override
    public int getActiveCount() {
        return parts().workerList.counts().active();
    }

    @Override
    public int getLargestPoolSize() {
        return parts().workerList.largestSize();
    }

    @Override
    public long getTaskCount() {
        return parts().monitor.taskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return parts().workerList.counts().completed();
    }

    @Override
    public String toString() {
        return parts().monitor.describe(this);
    }

    @Override
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return deferred.get().scheduler.keepsPeriodicTasks();
    }

    @Override
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        parts().toConfigure();
        deferred.get().scheduler.setKeepsPeriodicTasks(value);
    }

    @Override
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return deferred.get().scheduler.keepsDelayedTasks();
    }

    @Override
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        parts().toConfigure();
        deferred.get().scheduler.setKeepsDelayedTasks(value);
    }

    @Override
    public boolean getRemoveOnCancelPolicy() {
        return deferred.get().scheduler.removesOnCancel();
    }

    @Override
    public void setRemoveOnCancelPolicy(boolean value) {
        parts().toConfigure();
        deferred.get().scheduler.setRemovesOnCancel(value);
    }

    private final class Hooks implements PoolHooks, TimerSubmitter.Decorator {
        @Override
        public <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Runnable task, RunnableScheduledFuture<V> timer) {
            return HeddleScheduledExecutor.this.decorateTask(task, timer);
        }

        @Override
        public <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Callable<V> task, RunnableScheduledFuture<V> timer) {
            return HeddleScheduledExecutor.this.decorateTask(task, timer);
        }

        @Override
        public void beforeExecute(Thread thread, Runnable task) {
            HeddleScheduledExecutor.this.beforeExecute(thread, task);
        }

        @Override
        public void afterExecute(Runnable task, @Nullable Throwable failure) {
            HeddleScheduledExecutor.this.afterExecute(task, failure);
        }

        @Override
        public void terminated() {
            HeddleScheduledExecutor.this.terminated();
        }

        @Override
        public void shutDownSuperclass() {
            HeddleScheduledExecutor.super.shutdown();
        }

        @Override
        public boolean isSuperclassTerminated() {
            return HeddleScheduledExecutor.super.isTerminated();
        }
    }
}
