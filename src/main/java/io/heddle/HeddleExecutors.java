package io.heddle;

import io.heddle.internal.engine.Limits;
import io.heddle.internal.pool.DropInProfile;
import io.heddle.internal.pool.SchedulerParts;
import io.heddle.internal.pool.ShutdownWhenUnreachable;
import io.heddle.internal.queue.HandOffQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.Scheduler;
import io.heddle.internal.util.Arguments;
import java.lang.ref.Cleaner;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A drop-in for {@link Executors}: the same methods under the same signatures, which make Heddle's pools. */
public final class HeddleExecutors {
    private static final long CACHED_KEEP_ALIVE_SECONDS = 60;

    private HeddleExecutors() {}

    /**
     * Creates a {@link HeddleExecutor} of a fixed size over a {@link HeddleQueue} without bound.
     *
     * @param nThreads the number of threads
     * @return the pool
     * @throws IllegalArgumentException if {@code nThreads} is less than 1
     */
    public static ExecutorService newFixedThreadPool(int nThreads) {
        return newFixedThreadPool(nThreads, defaultThreadFactory());
    }

    /**
     * Creates a {@link HeddleExecutor} of a fixed size over a {@link HeddleQueue} without bound.
     *
     * @param nThreads the number of threads
     * @param threadFactory makes the threads
     * @return the pool
     * @throws IllegalArgumentException if {@code nThreads} is less than 1
     */
    public static ExecutorService newFixedThreadPool(int nThreads, ThreadFactory threadFactory) {
        Arguments.atLeast(1, nThreads, "nThreads");
        return new HeddleExecutor(nThreads, nThreads, 0, TimeUnit.MILLISECONDS, new HeddleQueue<>(), threadFactory);
    }

    /**
     * Creates a {@link HeddleExecutor} that gives each task to an idle thread, or else to a new one. A thread ends
     * after a minute without work.
     *
     * @return the pool
     */
    public static ExecutorService newCachedThreadPool() {
        return newCachedThreadPool(defaultThreadFactory());
    }

    /**
     * Creates a {@link HeddleExecutor} that gives each task to an idle thread, or else to a new one. A thread ends
     * after a minute without work.
     *
     * @param threadFactory makes the threads
     * @return the pool
     */
    public static ExecutorService newCachedThreadPool(ThreadFactory threadFactory) {
        return new HeddleExecutor(
                0,
                Integer.MAX_VALUE,
                CACHED_KEEP_ALIVE_SECONDS,
                TimeUnit.SECONDS,
                new HandOffQueue(Parker.system),
                threadFactory);
    }

    /**
     * Creates an executor that runs tasks one at a time and in order, even when some throw. It cannot be reconfigured,
     * and it shuts down once it is unreachable.
     *
     * @return the executor
     */
    public static ExecutorService newSingleThreadExecutor() {
        return newSingleThreadExecutor(defaultThreadFactory());
    }

    /**
     * Creates an executor that runs tasks one at a time and in order, even when some throw. It cannot be reconfigured,
     * and it shuts down once it is unreachable.
     *
     * @param threadFactory makes the thread, and its replacement when a task throws
     * @return the executor
     */
    public static ExecutorService newSingleThreadExecutor(ThreadFactory threadFactory) {
        return new SingleThreadPool(threadFactory).wrap();
    }

    /**
     * Creates a {@link HeddleScheduledExecutor}.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @return the scheduler
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize) {
        return new HeddleScheduledExecutor(corePoolSize);
    }

    /**
     * Creates a {@link HeddleScheduledExecutor}.
     *
     * @param corePoolSize how many threads to keep; with 0, there is one while any task is pending
     * @param threadFactory makes the pool's threads
     * @return the scheduler
     * @throws IllegalArgumentException if {@code corePoolSize} is negative
     */
    public static ScheduledExecutorService newScheduledThreadPool(int corePoolSize, ThreadFactory threadFactory) {
        return new HeddleScheduledExecutor(corePoolSize, threadFactory);
    }

    /**
     * Creates a scheduler that runs tasks one at a time, and cannot be reconfigured.
     *
     * @return the scheduler
     */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
        return newSingleThreadScheduledExecutor(defaultThreadFactory());
    }

    /**
     * Creates a scheduler that runs tasks one at a time, and cannot be reconfigured.
     *
     * @param threadFactory makes the pool's threads
     * @return the scheduler
     */
    public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory threadFactory) {
        return unconfigurableScheduledExecutorService(new HeddleScheduledExecutor(
                Scheduler.limitsFor(1),
                threadFactory,
                new ThreadPoolExecutor.AbortPolicy(),
                SchedulerParts.Settings.dropIn(DropInProfile.UNCONFIGURABLE, Parker.system)));
    }

    /**
     * Creates the JDK's own {@link ForkJoinPool}, sized to the processors, since callers may fork and join in it.
     * Heddle's promises do not cover it. For a pool that they do cover, use {@code workStealing()} on a builder.
     *
     * @return what {@link Executors#newWorkStealingPool()} returns
     */
    public static ExecutorService newWorkStealingPool() {
        return Executors.newWorkStealingPool();
    }

    /**
     * Creates the JDK's own {@link ForkJoinPool}. Heddle's promises do not cover it.
     *
     * @param parallelism how many threads to keep busy
     * @return what {@link Executors#newWorkStealingPool(int)} returns
     * @throws IllegalArgumentException if {@code parallelism} is less than 1
     */
    public static ExecutorService newWorkStealingPool(int parallelism) {
        Arguments.atLeast(1, parallelism, "parallelism");
        return Executors.newWorkStealingPool(parallelism);
    }

    /**
     * Hides everything of an executor but its {@link ExecutorService} methods.
     *
     * @param executor the executor to wrap
     * @return a wrapper that cannot be cast to the executor's class
     */
    public static ExecutorService unconfigurableExecutorService(ExecutorService executor) {
        return Executors.unconfigurableExecutorService(Arguments.notNull(executor, "executor"));
    }

    /**
     * Hides everything of a scheduler but its {@link ScheduledExecutorService} methods.
     *
     * @param executor the scheduler to wrap
     * @return a wrapper that cannot be cast to the scheduler's class
     */
    public static ScheduledExecutorService unconfigurableScheduledExecutorService(ScheduledExecutorService executor) {
        return Executors.unconfigurableScheduledExecutorService(Arguments.notNull(executor, "executor"));
    }

    /**
     * Returns the JDK's default factory, whose threads are not daemons and are named {@code pool-N-thread-M}.
     *
     * @return a new factory
     */
    public static ThreadFactory defaultThreadFactory() {
        return Executors.defaultThreadFactory();
    }

    /**
     * Adapts a task that has no result.
     *
     * @param task the task to run
     * @param result what to return afterwards
     * @param <T> the type of the result
     * @return a callable that runs the task and returns {@code result}
     */
    public static <T extends @Nullable Object> Callable<T> callable(Runnable task, T result) {
        return Executors.callable(Arguments.notNull(task, "task"), result);
    }

    /**
     * Adapts a task that has no result.
     *
     * @param task the task to run
     * @return a callable that runs the task and returns null
     */
    public static Callable<@Nullable Object> callable(Runnable task) {
        return HeddleExecutors.<@Nullable Object>callable(task, null);
    }

    /**
     * Adapts an action.
     *
     * @param action the action to run
     * @return a callable that returns the action's result
     */
    public static Callable<@Nullable Object> callable(PrivilegedAction<?> action) {
        return Arguments.notNull(action, "action")::run;
    }

    /**
     * Adapts an action that may throw.
     *
     * @param action the action to run
     * @return a callable that returns the action's result
     */
    public static Callable<@Nullable Object> callable(PrivilegedExceptionAction<?> action) {
        return Arguments.notNull(action, "action")::run;
    }

    /** A fixed pool of one behind a wrapper, which shuts down once nothing can reach the wrapper. */
    private static final class SingleThreadPool extends HeddleExecutor {
        private volatile Cleaner.@Nullable Cleanable registration;

        SingleThreadPool(ThreadFactory threadFactory) {
            super(
                    Limits.of(1, 1, 0, TimeUnit.MILLISECONDS),
                    adapt(new HeddleQueue<>()),
                    threadFactory,
                    new AbortPolicy(),
                    DropInProfile.UNCONFIGURABLE);
        }

        ExecutorService wrap() {
            ExecutorService wrapper = Executors.unconfigurableExecutorService(this);
            registration = ShutdownWhenUnreachable.register(wrapper, this);
            return wrapper;
        }

        @Override
        protected void terminated() {
            Cleaner.Cleanable cleanable = registration;
            if (cleanable != null) {
                cleanable.clean();
            }
        }
    }
}
