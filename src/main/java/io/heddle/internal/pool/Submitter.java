package io.heddle.internal.pool;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.task.TaskFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** How tasks enter and leave a plain pool when no Java agent has to see them. */
public class Submitter {
    final Engine engine;
    final TaskFactory tasks;
    final Backlog backlog;

    Submitter(Engine engine, TaskFactory tasks, Backlog backlog) {
        this.engine = engine;
        this.tasks = tasks;
        this.backlog = backlog;
    }

    /** Returns what the pool's {@code execute} calls. */
    public Executor entrance() {
        return engine;
    }

    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return tasks.newFuture(task, result);
    }

    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return tasks.newFuture(task);
    }

    /** Prepares a future that {@code invokeAny} is about to put inside an entry of its own. */
    public <V extends @Nullable Object> RunnableFuture<V> beforeWrapping(RunnableFuture<V> future) {
        return future;
    }

    public boolean remove(Runnable task) {
        return tasks.wrapsTasks() ? backlog.removeWrapped(task) : backlog.remove(task);
    }
}
