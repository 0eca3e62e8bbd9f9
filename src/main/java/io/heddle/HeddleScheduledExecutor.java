package io.heddle;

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
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A drop-in {@link ScheduledThreadPoolExecutor}, on the same engine as {@link HeddleExecutor}. Scheduling and
 * cancelling a far timer take constant time, and threads that do so do not share a lock.
 *
 * <p>It differs where the JDK's scheduler is silent or leaks. What a periodic task or a task given to {@code execute}
 * throws also goes to the thread's uncaught-exception handler. With remove-on-cancel off, at most 512 cancelled tasks
 * stay in the queue, and none does after shutdown.
 */
public non-sealed class HeddleScheduledExecutor extends ScheduledThreadPoolExecutor implements HeddlePool {
    private final Scheduler scheduler;
    private final Engine engine;

    /** The task of the {@code execute} call in progress, which reaches {@code schedule} through any override. */
    @SuppressWarnings("ThreadLocalUsage") // One pool's execute may call another's schedule.
    private final ThreadLocal<@Nullable Runnable> executing = new ThreadLocal<>();

    /** Only a subclass can decorate a timer or wrap an executed task. Without one, timers are smaller and quicker. */
    private final boolean isSubclassed = getClass() != HeddleScheduledExecutor.class;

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
        this(Scheduler.limitsFor(corePoolSize), threadFactory, handler, Options.DROP_IN, Parker.system);
    }

    @SuppressWarnings("this-escape") // The engine only stores the reference.
    HeddleScheduledExecutor(
            Limits limits,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            Options options,
            Parker parker) {
        super(0, Engine.NO_THREADS);
        scheduler = new Scheduler(
                this,
                new PoolHooks(),
                limits,
                AgentContext.threadFactory(threadFactory),
                handler,
                AgentContext.aroundDecorator(options),
                parker);
        engine = scheduler.engine();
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

    final Engine engine() {
        return engine;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(delay);
        Runnable executed = executedTaskBehind(task, nanos);
        if (executed == null) {
            Runnable body = AgentContext.carry(engine, task);
            return isSubclassed
                    ? decorateAndSubmit(
                            task, new DecorableTimer<>(scheduler, Executors.<Void>callable(body, null), nanos), nanos)
                    : scheduler.submit(scheduler.newTimer(body, nanos), nanos);
        }
        return outsideExecute(executed, () -> {
            Runnable body = engine.intake().toQueue(task);
            Callable<Void> call = Executors.<Void>callable(AgentContext.carry(engine, body), null);
            return decorateAndSubmit(
                    task, new ExecutedTimer<>(scheduler, call, task == executed ? body : executed, nanos), nanos);
        });
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(delay);
        Runnable executed = executedTaskBehind(task, nanos);
        Callable<V> body = AgentContext.carry(engine, task);
        if (executed == null) {
            return isSubclassed
                    ? decorateAndSubmit(task, new DecorableTimer<>(scheduler, body, nanos), nanos)
                    : scheduler.submit(scheduler.newTimer(body, nanos), nanos);
        }
        return outsideExecute(
                executed, () -> decorateAndSubmit(task, new ExecutedTimer<>(scheduler, body, executed, nanos), nanos));
    }

    /** An override may wrap the executed task, so within {@code execute} any task without a delay stands for it. */
    private @Nullable Runnable executedTaskBehind(Object task, long delayNanos) {
        Runnable executed = delayNanos <= 0 || isSubclassed ? executing.get() : null;
        return delayNanos <= 0 || task == executed ? executed : null;
    }

    /** What {@code decorateTask} or the rejection handler schedules is not the executed task. */
    private <T> T outsideExecute(Runnable executed, Supplier<T> submission) {
        executing.set(null);
        try {
            return submission.get();
        } finally {
            executing.set(executed);
        }
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(initialDelay);
        Arguments.atLeast(1, period, "period");
        Runnable body = AgentContext.carryPeriodic(engine, task);
        return decorateAndSubmit(task, PeriodicTimer.atFixedRate(scheduler, body, nanos, unit.toNanos(period)), nanos);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(initialDelay);
        Arguments.atLeast(1, delay, "delay");
        Runnable body = AgentContext.carryPeriodic(engine, task);
        return decorateAndSubmit(
                task, PeriodicTimer.withFixedDelay(scheduler, body, nanos, unit.toNanos(delay)), nanos);
    }

    private ScheduledFuture<?> decorateAndSubmit(Runnable task, DecorableTimer<Void> timer, long delayNanos) {
        Runnable shown = isSubclassed ? AgentContext.forDecorateTask(task, timer.isPeriodic()) : task;
        return scheduler.submit(timer, AgentContext.attach(decorateTask(shown, timer), timer), delayNanos);
    }

    private <V extends @Nullable Object> ScheduledFuture<V> decorateAndSubmit(
            Callable<V> task, DecorableTimer<V> timer, long delayNanos) {
        Callable<V> shown = AgentContext.forDecorateTask(task);
        return scheduler.submit(timer, AgentContext.attach(decorateTask(shown, timer), timer), delayNanos);
    }

    @Override
    public void execute(Runnable task) {
        Runnable outer = executing.get();
        executing.set(Arguments.notNull(task, "task"));
        try {
            ScheduledFuture<?> unused = schedule(task, 0, TimeUnit.NANOSECONDS);
        } finally {
            executing.set(outer);
        }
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
        return new AllResults<T>(engine, this, this::newTaskFor).await(tasks, Parker.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return new AllResults<T>(engine, this, this::newTaskFor).await(tasks, timeout, unit);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return new FirstSuccess<T>(engine, this, this::newTaskFor).await(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new FirstSuccess<T>(engine, this, this::newTaskFor).await(tasks, timeout, unit);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return engine.intake().newFuture(task, result);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return engine.intake().newFuture(task);
    }

    @Override
    public PoolStats stats() {
        return engine.observation().stats();
    }

    @Override
    public void setTiming(boolean on) {
        engine.meters().setTiming(on);
    }

    @Override
    public List<Finding> diagnose() {
        return engine.observation().diagnose();
    }

    @Override
    public List<Finding> diagnose(Duration stuckAfter) {
        return engine.observation().diagnose(stuckAfter);
    }

    @Override
    public void resize(int core, int max) {
        engine.resize(core, max);
    }

    @Override
    public ShutdownReport shutdownGracefully(Duration timeout) {
        return GracefulShutdown.of(this, engine, timeout);
    }

    @Override
    public void shutdown() {
        scheduler.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return scheduler.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return engine.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return engine.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return engine.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return engine.awaitTermination(timeout, unit);
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return engine.threadFactory();
    }

    @Override
    public void setThreadFactory(ThreadFactory threadFactory) {
        engine.setThreadFactory(threadFactory);
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return engine.handler();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        engine.setHandler(handler);
    }

    @Override
    public int getCorePoolSize() {
        return engine.limits().core();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        engine.changeLimits(limits -> limits.withSizes(corePoolSize, limits.maximum()));
    }

    @Override
    public int getMaximumPoolSize() {
        return engine.limits().maximum();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        engine.changeLimits(limits -> limits.withSizes(limits.core(), maximumPoolSize));
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return engine.keepAlive(unit);
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        engine.changeLimits(limits -> limits.withKeepAlive(time, unit));
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return engine.limits().coreTimesOut();
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        engine.changeLimits(limits -> limits.withCoreTimeOut(value));
    }

    @Override
    public boolean prestartCoreThread() {
        return engine.prestartCoreThread();
    }

    @Override
    public int prestartAllCoreThreads() {
        return engine.prestartAllCoreThreads();
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return engine.queue();
    }

    @Override
    public boolean remove(Runnable task) {
        return engine.remove(task);
    }

    @Override
    public void purge() {
        engine.purge();
    }

    @Override
    public int getPoolSize() {
        return engine.poolSize();
    }

    @Override
    public int getActiveCount() {
        return engine.counts().active();
    }

    @Override
    public int getLargestPoolSize() {
        return engine.largestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return engine.taskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return engine.counts().completed();
    }

    @Override
    public String toString() {
        return engine.describe();
    }

    @Override
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return scheduler.keepsPeriodicTasks();
    }

    @Override
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        scheduler.setKeepsPeriodicTasks(value);
    }

    @Override
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return scheduler.keepsDelayedTasks();
    }

    @Override
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        scheduler.setKeepsDelayedTasks(value);
    }

    @Override
    public boolean getRemoveOnCancelPolicy() {
        return scheduler.removesOnCancel();
    }

    @Override
    public void setRemoveOnCancelPolicy(boolean value) {
        scheduler.setRemovesOnCancel(value);
    }

    private final class PoolHooks implements Hooks {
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
