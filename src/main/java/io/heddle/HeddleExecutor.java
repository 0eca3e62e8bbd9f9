package io.heddle;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.diagnosis.PoolRegistry;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolHooks;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.future.InvokeAll;
import io.heddle.internal.future.InvokeAny;
import io.heddle.internal.pool.Deferred;
import io.heddle.internal.pool.DropInProfile;
import io.heddle.internal.pool.GracefulShutdown;
import io.heddle.internal.pool.PoolParts;
import io.heddle.internal.pool.Profile;
import io.heddle.internal.queue.SegmentWorkQueue;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.queue.WorkQueues;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.NoThreads;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A drop-in {@link ThreadPoolExecutor}. It takes the same arguments, calls the same hooks and can be subclassed in the
 * same way, but runs on its own engine: the superclass lends only its type.
 *
 * <p>It differs where the JDK's pool strands a task or leaves a future hanging. In particular, a future is cancelled
 * if one of the JDK's rejection policies drops it or if {@code beforeExecute} throws, and a worker whose replacement
 * cannot start carries on. A rejection handler of your own may put its task into the queue, so after {@code shutdown}
 * the pool does not terminate while one that was called earlier is still running.
 *
 * <p>Any {@link BlockingQueue} works. Most of the gain in speed comes from a {@link HeddleQueue}.
 */
public class HeddleExecutor extends ThreadPoolExecutor implements HeddlePool {
    private final Profile profile;
    private final Deferred<PoolParts> deferred;

    private volatile ThreadFactory threadFactory;

    /** Saves each task three steps through the parts. */
    private volatile @Nullable Executor entrance;

    /**
     * Creates a pool with the default thread factory that throws when it refuses a task.
     *
     * @param corePoolSize how many threads to keep even when they are idle
     * @param maximumPoolSize the most threads to have
     * @param keepAliveTime how long a thread beyond the core size may be idle before it ends
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue where tasks wait for a thread; a {@link HeddleQueue} is the fastest
     * @throws IllegalArgumentException if a number is negative, or the maximum is zero or below the core size
     */
    public HeddleExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue) {
        this(
                corePoolSize,
                maximumPoolSize,
                keepAliveTime,
                unit,
                workQueue,
                Executors.defaultThreadFactory(),
                new AbortPolicy());
    }

    /**
     * Creates a pool that throws when it refuses a task.
     *
     * @param corePoolSize how many threads to keep even when they are idle
     * @param maximumPoolSize the most threads to have
     * @param keepAliveTime how long a thread beyond the core size may be idle before it ends
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue where tasks wait for a thread; a {@link HeddleQueue} is the fastest
     * @param threadFactory makes the pool's threads
     * @throws IllegalArgumentException if a number is negative, or the maximum is zero or below the core size
     */
    public HeddleExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, new AbortPolicy());
    }

    /**
     * Creates a pool with the default thread factory.
     *
     * @param corePoolSize how many threads to keep even when they are idle
     * @param maximumPoolSize the most threads to have
     * @param keepAliveTime how long a thread beyond the core size may be idle before it ends
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue where tasks wait for a thread; a {@link HeddleQueue} is the fastest
     * @param handler gets the tasks that the pool refuses
     * @throws IllegalArgumentException if a number is negative, or the maximum is zero or below the core size
     */
    public HeddleExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            RejectedExecutionHandler handler) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, Executors.defaultThreadFactory(), handler);
    }

    /**
     * Creates a pool. No thread starts until there is a task.
     *
     * @param corePoolSize how many threads to keep even when they are idle
     * @param maximumPoolSize the most threads to have
     * @param keepAliveTime how long a thread beyond the core size may be idle before it ends
     * @param unit the unit of {@code keepAliveTime}
     * @param workQueue where tasks wait for a thread; a {@link HeddleQueue} is the fastest
     * @param threadFactory makes the pool's threads
     * @param handler gets the tasks that the pool refuses
     * @throws IllegalArgumentException if a number is negative, or the maximum is zero or below the core size
     */
    public HeddleExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        this(
                Limits.of(corePoolSize, maximumPoolSize, keepAliveTime, unit),
                adapt(workQueue),
                threadFactory,
                handler,
                DropInProfile.INSTANCE);
    }

    @SuppressWarnings("this-escape") // The parts only store the reference.
    HeddleExecutor(
            Limits limits,
            WorkQueue queue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            Profile profile) {
        super(0, 1, 0, TimeUnit.NANOSECONDS, new SynchronousQueue<>(), NoThreads.FACTORY);
        this.threadFactory = Agents.threadFactory(Arguments.notNull(threadFactory, "threadFactory"));
        Arguments.notNull(handler, "handler");
        var member = new PoolRegistry.Member(this);
        var host = new PoolParts.Host(this, new Hooks(), PoolStats.FACTORY, Parker.system.nanoTime(), member);
        this.profile = profile;
        deferred = new Deferred<>() {
            @Override
            protected PoolParts make() {
                return new PoolParts(host, profile, new PoolState(), queue, limits, handler);
            }
        };
        deferred.makeIfFirstOfItsKind(profile, queue.getClass());
        member.register();
    }

    static WorkQueue adapt(BlockingQueue<Runnable> queue) {
        return Arguments.notNull(queue, "workQueue") instanceof HeddleQueue<Runnable> own
                ? new SegmentWorkQueue(own, own.segments(), 1)
                : WorkQueues.adapt(queue);
    }

    /**
     * Starts to build a pool that is bounded, grows before it queues, and is never silent.
     *
     * @param name the name of the pool, in its threads' names and in its messages
     * @return a builder whose defaults are ready to use
     * @throws IllegalArgumentException if the name is blank
     */
    public static HeddleExecutorBuilder builder(String name) {
        return new HeddleExecutorBuilder(name, PoolSizes.processors());
    }

    final PoolParts parts() {
        return deferred.get();
    }

    @Override
    public void execute(Runnable task) {
        Executor known = entrance;
        if (known == null) {
            known = parts().submitter.entrance();
            entrance = known;
        }
        known.execute(task);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return super.submit(Arguments.notNull(task, "task"));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return super.submit(Arguments.notNull(task, "task"), result);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return super.submit(Arguments.notNull(task, "task"));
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
        return new InvokeAny<T>(parts().futures, this, this::newHiddenTaskFor).await(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new InvokeAny<T>(parts().futures, this, this::newHiddenTaskFor).await(tasks, timeout, unit);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return parts().submitter.newFuture(task, result);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return parts().submitter.newFuture(task);
    }

    private <T extends @Nullable Object> RunnableFuture<T> newHiddenTaskFor(Callable<T> task) {
        return parts().submitter.beforeWrapping(newTaskFor(task));
    }

    /**
     * Returns a view of this pool for tasks that have a key, a tenant, a priority or a deadline, for futures that control
     * their tasks, and for mapping a stream in parallel.
     *
     * @return the lane that has none of those options yet
     * @throws UnsupportedOperationException unless the pool is from the {@linkplain #builder builder}, and has Heddle's own
     *     queue
     */
    public Lane lane() {
        return parts().lane();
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

    /**
     * Like {@link #resize(int, int)}, and sets the queue's capacity too. Lowering that drops no queued task: the pool
     * refuses new ones until the backlog fits.
     *
     * @param core the new core size
     * @param max the new maximum size
     * @param capacity the new capacity, which may be 0 only if a builder made the queue
     * @throws IllegalArgumentException if a number is out of range, in which case none is changed
     * @throws UnsupportedOperationException if the queue is not a {@link HeddleQueue}
     */
    public void resize(int core, int max, int capacity) {
        parts().toConfigure().resizer.resize(core, max, capacity);
    }

    @Override
    public ShutdownReport shutdownGracefully(Duration timeout) {
        return GracefulShutdown.of(this, parts(), timeout);
    }

    /**
     * Shuts the pool down and hands back its backlog at once, but lets the running tasks finish. It does not wait for them:
     * use {@link #awaitTermination}. A pool from the builder cancels the futures that it hands back.
     *
     * @return the tasks that never ran, as {@code shutdownNow} returns them
     */
    public List<Runnable> shutdownAndDrain() {
        return parts().shutdown.shutdownAndDrain();
    }

    /**
     * Waits until no task is queued or running, including those that the tasks themselves submit. The pool stays open. What
     * the tasks did happens-before a return of true.
     *
     * @param timeout the longest to wait
     * @return whether the pool was idle in time
     * @throws InterruptedException if the caller is interrupted while it waits
     * @throws IllegalArgumentException if the timeout is negative
     * @throws IllegalStateException if one of the pool's own tasks calls this
     */
    public boolean awaitIdle(Duration timeout) throws InterruptedException {
        return parts().awaitIdle(Arguments.notNegative(timeout, "timeout"));
    }

    @Override
    public void shutdown() {
        parts().shutdown.shutdown(null);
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
        profile.checkConfigurable();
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
        return parts().submitter.remove(task);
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

    private final class Hooks implements PoolHooks {
        @Override
        public void beforeExecute(Thread thread, Runnable task) {
            HeddleExecutor.this.beforeExecute(thread, task);
        }

        @Override
        public void afterExecute(Runnable task, @Nullable Throwable failure) {
            HeddleExecutor.this.afterExecute(task, failure);
        }

        @Override
        public void terminated() {
            HeddleExecutor.this.terminated();
        }

        @Override
        public void shutDownSuperclass() {
            HeddleExecutor.super.shutdown();
        }

        @Override
        public boolean isSuperclassTerminated() {
            return HeddleExecutor.super.isTerminated();
        }
    }
}
