package io.heddle.testing;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddleExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Makes a pool of either class, with the same overrides on both. By default the queue is the subject's and unbounded,
 * the keep-alive outlasts any test, and the handler aborts. A pool with no override is of the plain class.
 */
public final class PoolRecipe {
    /** Stands in for both {@code newTaskFor} methods. */
    public interface FutureMaker {
        <T> RunnableFuture<T> newTaskFor(Callable<T> task);
    }

    private final Subject subject;
    private final Cleanup cleanup;
    private final int core;
    private final int maximum;
    private final ThreadFactory factory;
    private BlockingQueue<Runnable> queue;
    private long keepAliveNanos = HOURS.toNanos(1);
    private RejectedExecutionHandler handler = new AbortPolicy();

    private boolean subclassed;
    private BiConsumer<Thread, Runnable> before = (thread, task) -> {};
    private BiConsumer<Runnable, Throwable> after = (task, thrown) -> {};
    private Consumer<ThreadPoolExecutor> onTerminated = pool -> {};
    private Consumer<Runnable> onExecute = task -> {};
    private ThreadFactory factoryOverride;
    private FutureMaker futureMaker;

    public PoolRecipe(Subject subject, int core, int maximum, ThreadFactory factory, Cleanup cleanup) {
        this.subject = subject;
        this.core = core;
        this.maximum = maximum;
        this.factory = factory;
        this.cleanup = cleanup;
        this.queue = subject.newQueue();
    }

    public PoolRecipe capacity(int capacity) {
        return queue(subject.newQueue(capacity));
    }

    public PoolRecipe queue(BlockingQueue<Runnable> newQueue) {
        queue = newQueue;
        return this;
    }

    public PoolRecipe keepAliveMillis(long millis) {
        keepAliveNanos = MILLISECONDS.toNanos(millis);
        return this;
    }

    public PoolRecipe handler(RejectedExecutionHandler newHandler) {
        handler = newHandler;
        return this;
    }

    public PoolRecipe beforeExecute(BiConsumer<Thread, Runnable> hook) {
        before = hook;
        return asSubclass();
    }

    public PoolRecipe afterExecute(BiConsumer<Runnable, Throwable> hook) {
        after = hook;
        return asSubclass();
    }

    public PoolRecipe terminated(Consumer<ThreadPoolExecutor> hook) {
        onTerminated = hook;
        return asSubclass();
    }

    /** Overrides {@code execute} to call the hook and then the inherited method. */
    public PoolRecipe onExecute(Consumer<Runnable> hook) {
        onExecute = hook;
        return asSubclass();
    }

    /** Overrides {@code getThreadFactory} to return this one in place of the constructor's. */
    public PoolRecipe overrideThreadFactory(ThreadFactory override) {
        factoryOverride = override;
        return asSubclass();
    }

    public PoolRecipe newTaskFor(FutureMaker maker) {
        futureMaker = maker;
        return asSubclass();
    }

    private PoolRecipe asSubclass() {
        subclassed = true;
        return this;
    }

    public ThreadPoolExecutor build() {
        if (subclassed) {
            return cleanup.manage(subject.isHeddle() ? new HeddleSubclass() : new JdkSubclass());
        }
        return cleanup.manage(
                subject.isHeddle()
                        ? new HeddleExecutor(core, maximum, keepAliveNanos, NANOSECONDS, queue, factory, handler)
                        : new ThreadPoolExecutor(core, maximum, keepAliveNanos, NANOSECONDS, queue, factory, handler));
    }

    private final class JdkSubclass extends ThreadPoolExecutor {
        JdkSubclass() {
            super(core, maximum, keepAliveNanos, NANOSECONDS, queue, factory, handler);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            super.beforeExecute(thread, task);
            before.accept(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable thrown) {
            super.afterExecute(task, thrown);
            after.accept(task, thrown);
        }

        @Override
        protected void terminated() {
            super.terminated();
            onTerminated.accept(this);
        }

        @Override
        public void execute(Runnable task) {
            onExecute.accept(task);
            super.execute(task);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return factoryOverride == null ? super.getThreadFactory() : factoryOverride;
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
            return futureMaker == null ? super.newTaskFor(task) : futureMaker.newTaskFor(task);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
            return futureMaker == null
                    ? super.newTaskFor(task, result)
                    : futureMaker.newTaskFor(Executors.callable(task, result));
        }
    }

    private final class HeddleSubclass extends HeddleExecutor {
        HeddleSubclass() {
            super(core, maximum, keepAliveNanos, NANOSECONDS, queue, factory, handler);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            super.beforeExecute(thread, task);
            before.accept(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable thrown) {
            super.afterExecute(task, thrown);
            after.accept(task, thrown);
        }

        @Override
        protected void terminated() {
            super.terminated();
            onTerminated.accept(this);
        }

        @Override
        public void execute(Runnable task) {
            onExecute.accept(task);
            super.execute(task);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return factoryOverride == null ? super.getThreadFactory() : factoryOverride;
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
            return futureMaker == null ? super.newTaskFor(task) : futureMaker.newTaskFor(task);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
            return futureMaker == null
                    ? super.newTaskFor(task, result)
                    : futureMaker.newTaskFor(Executors.callable(task, result));
        }
    }
}
