package io.heddle.spring;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * A {@link ThreadPoolTaskExecutor} that runs on a {@link HeddleExecutor}. Its properties, their defaults and its
 * lifecycle are Spring's, and so is the order of admission: core threads, then the queue, then further threads.
 *
 * <pre>{@code
 * var executor = new HeddleTaskExecutor();
 * executor.setCorePoolSize(8);
 * executor.initialize(); // A container does this for a bean.
 * }</pre>
 */
@SuppressWarnings("serial") // Serializable in name only, like the superclass.
public class HeddleTaskExecutor extends ThreadPoolTaskExecutor {
    // The superclass keeps its pool in a private field, which stays null. So each method that reads it is overridden.

    /** Makes a change to the pool and to the superclass's record of it one step. */
    private final transient Object settingsLock = new Object();

    /** The futures that decorators have hidden in waiting tasks, so that shutdown can cancel them. */
    private final transient Map<Runnable, Future<?>> hiddenFutures = Collections.synchronizedMap(new WeakHashMap<>());

    private transient boolean coreThreadsTimeOut;
    private transient boolean prestartsCoreThreads;
    private transient volatile @Nullable TaskDecorator decorator;
    private transient volatile Consumer<HeddlePool> poolListener = created -> {};
    private transient volatile @Nullable HeddleExecutor pool;

    /** Creates an executor with Spring's defaults: one core thread and an unbounded queue. */
    public HeddleTaskExecutor() {}

    @Override
    public void setCorePoolSize(int corePoolSize) {
        synchronized (settingsLock) {
            if (pool != null) {
                pool.setCorePoolSize(corePoolSize);
            }
            super.setCorePoolSize(corePoolSize);
        }
    }

    @Override
    public void setMaxPoolSize(int maxPoolSize) {
        synchronized (settingsLock) {
            if (pool != null) {
                pool.setMaximumPoolSize(maxPoolSize);
            }
            super.setMaxPoolSize(maxPoolSize);
        }
    }

    @Override
    public void setKeepAliveSeconds(int keepAliveSeconds) {
        synchronized (settingsLock) {
            if (pool != null) {
                pool.setKeepAliveTime(keepAliveSeconds, SECONDS);
            }
            super.setKeepAliveSeconds(keepAliveSeconds);
        }
    }

    @Override
    public void setAllowCoreThreadTimeOut(boolean allowCoreThreadTimeOut) {
        coreThreadsTimeOut = allowCoreThreadTimeOut;
    }

    @Override
    public void setPrestartAllCoreThreads(boolean prestartAllCoreThreads) {
        prestartsCoreThreads = prestartAllCoreThreads;
    }

    @Override
    public void setTaskDecorator(@Nullable TaskDecorator taskDecorator) {
        decorator = taskDecorator;
    }

    /**
     * Makes the pool's queue.
     *
     * @param queueCapacity the most tasks that may wait
     * @return a {@link HeddleQueue} if the capacity is positive, and otherwise a queue that only hands tasks over
     */
    @Override
    protected BlockingQueue<Runnable> createQueue(int queueCapacity) {
        return queueCapacity > 0 ? new HeddleQueue<>(queueCapacity) : super.createQueue(queueCapacity);
    }

    @Override
    protected ExecutorService initializeExecutor(ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        var created = new Pool(createQueue(getQueueCapacity()), threadFactory, handler);
        created.allowCoreThreadTimeOut(coreThreadsTimeOut);
        if (prestartsCoreThreads) {
            created.prestartAllCoreThreads();
        }
        pool = created;
        poolListener.accept(created);
        return created;
    }

    /** Sets who is told of the pool each time this bean is initialized. */
    final void onNewPool(Consumer<HeddlePool> listener) {
        poolListener = listener;
    }

    /**
     * Returns the pool, which has {@link HeddleExecutor#stats} and {@link HeddleExecutor#diagnose()} too.
     *
     * @return the pool
     * @throws IllegalStateException if this executor is not initialized yet
     */
    @Override
    public HeddleExecutor getThreadPoolExecutor() {
        HeddleExecutor current = pool;
        if (current == null) {
            throw new IllegalStateException("HeddleTaskExecutor is not initialized: call initialize() first");
        }
        return current;
    }

    @Override
    public int getPoolSize() {
        return pool == null ? getCorePoolSize() : pool.getPoolSize();
    }

    @Override
    public int getQueueSize() {
        return pool == null ? 0 : pool.getQueue().size();
    }

    @Override
    public int getActiveCount() {
        return pool == null ? 0 : pool.getActiveCount();
    }

    @Override
    protected void cancelRemainingTask(Runnable task) {
        super.cancelRemainingTask(task);
        Future<?> hidden = hiddenFutures.remove(task);
        if (hidden != null) {
            hidden.cancel(true);
        }
    }

    /** Adds no wrapper of its own: a queue or a rejection handler may rely on the class of the decorator's result. */
    private Runnable decorate(Runnable task) {
        TaskDecorator current = decorator;
        if (current == null) {
            return task;
        }
        Runnable decorated = current.decorate(task);
        if (decorated != task && task instanceof Future<?> future) {
            hiddenFutures.put(decorated, future);
        }
        return decorated;
    }

    /** Spring pauses workers, and learns that they have finished, in the two hooks. */
    private final class Pool extends HeddleExecutor {
        Pool(BlockingQueue<Runnable> queue, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
            super(
                    HeddleTaskExecutor.this.getCorePoolSize(),
                    getMaxPoolSize(),
                    getKeepAliveSeconds(),
                    SECONDS,
                    queue,
                    threadFactory,
                    handler);
        }

        @Override
        public void execute(Runnable task) {
            super.execute(decorate(task));
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            if (decorator != null) {
                // Or the future's result would stay in memory until the map is next used.
                hiddenFutures.remove(task);
            }
            HeddleTaskExecutor.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            HeddleTaskExecutor.this.afterExecute(task, failure);
        }
    }
}
