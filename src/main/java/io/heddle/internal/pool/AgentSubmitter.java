package io.heddle.internal.pool;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.future.TaskFuture;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.task.ComparableTask;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Java agents carry context, such as a trace, from a submitter to its task, so this shows each task of a plain pool to
 * the {@link Agents} exactly once. An agent's wrapper would hide the pool's own futures from the engine, so for those
 * the task inside the future is wrapped. Any other task is wrapped whole, as in the JDK.
 */
public final class AgentSubmitter extends Submitter implements Executor {
    /**
     * This thread's latest future. A completion service asks for a future and at once executes a wrapper that hides it.
     * Remembering the future keeps that wrapper from being given the context a second time.
     */
    private static final ThreadLocal<@Nullable Reference<Runnable>> LATEST = new ThreadLocal<>();

    private final WorkQueue queue;

    AgentSubmitter(Engine engine, TaskFactory tasks, Backlog backlog, WorkQueue queue) {
        super(engine, tasks, backlog);
        this.queue = queue;
    }

    @Override
    public Executor entrance() {
        return this;
    }

    @Override
    public void execute(Runnable task) {
        if (alreadyHasContext(Arguments.notNull(task, "task"))) {
            engine.execute(task);
        } else {
            Agents.execute(task, engine);
        }
    }

    private static boolean alreadyHasContext(Runnable task) {
        if (hasContextInside(task)) {
            LATEST.set(null);
            return true;
        }
        if (!ForeignTasks.isCompletionServiceWrapper(task)) {
            return false;
        }
        Reference<Runnable> reference = LATEST.get();
        Runnable latest = reference == null ? null : reference.get();
        // The wrapper is remembered in turn, since a rejection handler may execute it again.
        if (latest == task || (latest instanceof TaskFuture<?> inner && !inner.isDone())) {
            remember(task);
            return true;
        }
        return false;
    }

    private static boolean hasContextInside(Runnable task) {
        return task instanceof TaskFuture && !(task instanceof ComparableTask);
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return isCompared(task) ? tasks.newFuture(task, result) : remember(tasks.newFuture(Agents.carry(task), result));
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return isCompared(task) ? tasks.newFuture(task) : remember(tasks.newFuture(Agents.carry(task)));
    }

    /** A priority queue compares the task itself, so that gets no wrapper. */
    private boolean isCompared(Object task) {
        return Arguments.notNull(task, "task") instanceof Comparable && queue.comparesEntries();
    }

    private static <T extends Runnable> T remember(T task) {
        LATEST.set(new WeakReference<>(task));
        return task;
    }

    /** A subclass may have made the future, which then has no context yet. */
    @Override
    public <V extends @Nullable Object> RunnableFuture<V> beforeWrapping(RunnableFuture<V> future) {
        return hasContextInside(future) ? future : new CarriedFuture<>(future, Agents.carry(future));
    }

    @Override
    public boolean remove(Runnable task) {
        return super.remove(task) || (task != null && removeFromWrapper(task));
    }

    private boolean removeFromWrapper(Runnable task) {
        for (Object entry : queue.view().toArray()) {
            if (task.equals(Agents.original((Runnable) entry)) && backlog.remove((Runnable) entry)) {
                return true;
            }
        }
        return false;
    }

    private record CarriedFuture<V extends @Nullable Object>(Future<V> future, Runnable carried)
            implements RunnableFuture<V> {
        @Override
        public void run() {
            carried.run();
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            return future.cancel(mayInterruptIfRunning);
        }

        @Override
        public boolean isCancelled() {
            return future.isCancelled();
        }

        @Override
        public boolean isDone() {
            return future.isDone();
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            return future.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            return future.get(timeout, unit);
        }
    }
}
