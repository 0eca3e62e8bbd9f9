package io.heddle.testing;

import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes a scheduler of either class, with the same overrides on both. One with no override is of the plain class. */
public final class SchedulerRecipe {
    /** Stands in for both {@code decorateTask} methods. */
    public interface Decoration {
        RunnableScheduledFuture<?> decorate(Object task, RunnableScheduledFuture<?> future);
    }

    private final Subject subject;
    private final Cleanup cleanup;
    private final int core;
    private final ThreadFactory factory;
    private RejectedExecutionHandler handler = new AbortPolicy();

    private boolean subclassed;
    private BiConsumer<Thread, Runnable> before = (thread, task) -> {};
    private BiConsumer<Runnable, Throwable> after = (task, thrown) -> {};
    private Consumer<ThreadPoolExecutor> onTerminated = pool -> {};
    private Decoration decoration = (task, future) -> future;
    private UnaryOperator<Runnable> wrapper = UnaryOperator.identity();
    private Consumer<Long> onSchedule = delayNanos -> {};
    private ThreadFactory factoryOverride;

    SchedulerRecipe(Subject subject, int core, ThreadFactory factory, Cleanup cleanup) {
        this.subject = subject;
        this.core = core;
        this.factory = factory;
        this.cleanup = cleanup;
    }

    public SchedulerRecipe handler(RejectedExecutionHandler newHandler) {
        handler = newHandler;
        return this;
    }

    public SchedulerRecipe beforeExecute(BiConsumer<Thread, Runnable> hook) {
        before = hook;
        return asSubclass();
    }

    public SchedulerRecipe afterExecute(BiConsumer<Runnable, Throwable> hook) {
        after = hook;
        return asSubclass();
    }

    public SchedulerRecipe terminated(Consumer<ThreadPoolExecutor> hook) {
        onTerminated = hook;
        return asSubclass();
    }

    public SchedulerRecipe decorateTask(Decoration hook) {
        decoration = hook;
        return asSubclass();
    }

    /** Wraps every task in a {@link Decorator}, or leaves the recipe as it is. */
    public SchedulerRecipe decorated(boolean decorated) {
        return decorated ? decorateTask((task, future) -> new Decorator<>(future)) : this;
    }

    /** Overrides both {@code schedule} methods to pass the delay, in nanoseconds, to the hook first. */
    public SchedulerRecipe onSchedule(Consumer<Long> hook) {
        onSchedule = hook;
        return asSubclass();
    }

    /** Overrides {@code schedule} to replace each {@code Runnable}, as a subclass that carries a context does. */
    public SchedulerRecipe wrapInSchedule(UnaryOperator<Runnable> newWrapper) {
        wrapper = newWrapper;
        return asSubclass();
    }

    /** Overrides {@code getThreadFactory} to return this one in place of the constructor's. */
    public SchedulerRecipe overrideThreadFactory(ThreadFactory override) {
        factoryOverride = override;
        return asSubclass();
    }

    private SchedulerRecipe asSubclass() {
        subclassed = true;
        return this;
    }

    public ScheduledThreadPoolExecutor build() {
        if (subclassed) {
            return cleanup.manage(subject.isHeddle() ? new HeddleSubclass() : new JdkSubclass());
        }
        return cleanup.manage(
                subject.isHeddle()
                        ? new HeddleScheduledExecutor(core, factory, handler)
                        : new ScheduledThreadPoolExecutor(core, factory, handler));
    }

    @SuppressWarnings("unchecked") // A decoration keeps the type of the result.
    private <V> RunnableScheduledFuture<V> decorate(Object task, RunnableScheduledFuture<V> future) {
        return (RunnableScheduledFuture<V>) decoration.decorate(task, future);
    }

    private final class JdkSubclass extends ScheduledThreadPoolExecutor {
        JdkSubclass() {
            super(core, factory, handler);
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
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
            return decorate(task, super.decorateTask(task, future));
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> future) {
            return decorate(task, super.decorateTask(task, future));
        }

        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            onSchedule.accept(unit.toNanos(delay));
            return super.schedule(wrapper.apply(task), delay, unit);
        }

        @Override
        public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
            onSchedule.accept(unit.toNanos(delay));
            return super.schedule(task, delay, unit);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return factoryOverride == null ? super.getThreadFactory() : factoryOverride;
        }
    }

    private final class HeddleSubclass extends HeddleScheduledExecutor {
        HeddleSubclass() {
            super(core, factory, handler);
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
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
            return decorate(task, super.decorateTask(task, future));
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> future) {
            return decorate(task, super.decorateTask(task, future));
        }

        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            onSchedule.accept(unit.toNanos(delay));
            return super.schedule(wrapper.apply(task), delay, unit);
        }

        @Override
        public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
            onSchedule.accept(unit.toNanos(delay));
            return super.schedule(task, delay, unit);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return factoryOverride == null ? super.getThreadFactory() : factoryOverride;
        }
    }
}
