package io.heddle.internal.deadline;

import io.heddle.internal.task.TaskFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.RunnableFuture;
import org.jspecify.annotations.Nullable;

/** Starts the clock of each task that is submitted, and leaves all else to the factory that the pool would have had. */
public final class DeadlineTaskFactory implements TaskFactory {
    private final TaskFactory tasks;
    private final DeadlinePatrol patrol;
    private final long deadlineNanos;

    public DeadlineTaskFactory(TaskFactory tasks, DeadlinePatrol patrol, long deadlineNanos) {
        this.tasks = tasks;
        this.patrol = patrol;
        this.deadlineNanos = deadlineNanos;
    }

    @Override
    public Runnable entryFor(Runnable task) {
        // After the decorator, however slow, so that the order of the queue is the order of the deadlines.
        return patrol.withDeadline(tasks.entryFor(task), deadlineNanos);
    }

    /** If the handler submits the task again, that is a new submission with a new deadline. */
    @Override
    public void whileRejecting(Runnable entry, Runnable handling) {
        DeadlineTask timed = DeadlineTask.in(entry);
        tasks.whileRejecting(timed == null ? entry : timed.entry, handling);
    }

    @Override
    public boolean wrapsTasks() {
        return true;
    }

    @Override
    public boolean decorates() {
        return tasks.decorates();
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Runnable task, V result) {
        return tasks.newFuture(task, result);
    }

    @Override
    public <V extends @Nullable Object> RunnableFuture<V> newFuture(Callable<V> task) {
        return tasks.newFuture(task);
    }

    @Override
    public void forgetLatestFuture() {
        tasks.forgetLatestFuture();
    }
}
