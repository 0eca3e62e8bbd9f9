package io.heddle.spring;

import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * A {@link ThreadPoolTaskScheduler} that runs on a {@link HeddleScheduledExecutor}. Its properties, their defaults,
 * its error handling and its lifecycle are Spring's.
 *
 * <p>Far timers are scheduled and cancelled in constant time unless there is a {@link TaskDecorator}. Spring gives
 * that the timer itself, and timers that are wrapped share one heap, as in the JDK's scheduler.
 */
@SuppressWarnings("serial") // Serializable in name only, like the superclass.
public class HeddleTaskScheduler extends ThreadPoolTaskScheduler {
    private transient volatile @Nullable TaskDecorator decorator;
    private transient volatile Consumer<HeddlePool> poolListener = created -> {};

    /** Creates a scheduler with Spring's default of one thread. */
    public HeddleTaskScheduler() {}

    @Override
    public void setTaskDecorator(@Nullable TaskDecorator taskDecorator) {
        decorator = taskDecorator;
    }

    @Override
    protected HeddleScheduledExecutor createExecutor(
            int poolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        var created = new Pool(poolSize, threadFactory, handler);
        poolListener.accept(created);
        return created;
    }

    /** Sets who is told of the pool each time this bean is initialized. */
    final void onNewPool(Consumer<HeddlePool> listener) {
        poolListener = listener;
    }

    /**
     * Returns the pool, which has {@link HeddleScheduledExecutor#stats} and {@link HeddleScheduledExecutor#diagnose()}
     * too.
     *
     * @return the pool
     * @throws IllegalStateException if this scheduler is not initialized yet
     */
    @Override
    public HeddleScheduledExecutor getScheduledThreadPoolExecutor() {
        return (HeddleScheduledExecutor) super.getScheduledThreadPoolExecutor();
    }

    @Override
    public void execute(Runnable task) {
        // Spring's error handler deals with a failure. The pool's own execute would report it a second time.
        Future<?> unused = super.submit(task);
    }

    /** Spring pauses workers, and learns that they have finished, in the two hooks. */
    private final class Pool extends HeddleScheduledExecutor {
        Pool(int poolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
            super(poolSize, threadFactory, handler);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            HeddleTaskScheduler.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            HeddleTaskScheduler.this.afterExecute(task, failure);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timer) {
            return DecoratedTimer.of(timer, decorator);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> timer) {
            return DecoratedTimer.of(timer, decorator);
        }
    }
}
