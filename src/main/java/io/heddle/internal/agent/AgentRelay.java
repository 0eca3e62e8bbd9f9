package io.heddle.internal.agent;

import io.heddle.internal.util.NoThreads;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A JDK scheduler that exists only so that an agent's instrumentation runs on a task. It claims to be shut down, so it runs
 * nothing. Its {@code decorateTask} captures the task as the agent left it, in a thread-local, so callers share no
 * state.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing that is scheduled here runs.
final class AgentRelay extends ScheduledThreadPoolExecutor {

    static final AgentRelay INSTANCE = new AgentRelay(NoThreads.FACTORY);

    private static final ThreadLocal<@Nullable Object> ARRIVED = new ThreadLocal<>();

    static final boolean WRAPS_TASKS = wrapsTasks();

    private AgentRelay(ThreadFactory factory) {
        super(0, factory, new DiscardPolicy());
    }

    /** The scheduler asks this before it queues a task. A real shutdown would need a security manager's permission. */
    @Override
    public boolean isShutdown() {
        return true;
    }

    private static boolean wrapsTasks() {
        // Not a lambda, which an agent may treat differently from an object of a class.
        Runnable probe = new Runnable() {
            @Override
            public void run() {}
        };
        return INSTANCE.pass(probe) != probe;
    }

    static ThreadFactory factoryInPlaceOf(ThreadFactory given) {
        return new AgentRelay(given).getThreadFactory();
    }

    Runnable pass(Runnable task) {
        schedule(task, 0, TimeUnit.NANOSECONDS);
        return (Runnable) takeArrived();
    }

    @SuppressWarnings("unchecked") // A wrapper returns its task's result.
    <V extends @Nullable Object> Callable<V> pass(Callable<V> task) {
        schedule(task, 0, TimeUnit.NANOSECONDS);
        return (Callable<V>) takeArrived();
    }

    Runnable passPeriodic(Runnable task) {
        scheduleAtFixedRate(task, 0, 1, TimeUnit.NANOSECONDS);
        return (Runnable) takeArrived();
    }

    void passOn(Runnable task, Executor executor) {
        Future<?> shown = schedule(task, 0, TimeUnit.NANOSECONDS);
        try {
            executor.execute((Runnable) takeArrived());
        } catch (Throwable refusal) {
            // Context left attached to a refused task would leak into a later run. Cancelling makes the agent drop it.
            shown.cancel(false);
            throw refusal;
        }
    }

    private static Object takeArrived() {
        Object arrived = ARRIVED.get();
        ARRIVED.set(null);
        return Objects.requireNonNull(arrived);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
        ARRIVED.set(task);
        return future;
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> future) {
        ARRIVED.set(task);
        return future;
    }
}
