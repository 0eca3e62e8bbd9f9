package io.heddle.internal.engine;

import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Failures;

/** Runs each task as the JDK's pool does: between the hooks, which a subclass of the pool may have overridden. */
public final class DropInRunner extends TaskRunner {
    private final PoolHooks hooks;

    public DropInRunner(PoolState state, PoolListener listener, TaskClock clock, PoolHooks hooks) {
        super(state, listener, clock);
        this.hooks = hooks;
    }

    @Override
    protected void invoke(Runnable entry, boolean startedTheWorker) {
        Runnable task = WrappedTask.unwrap(entry);
        try {
            hooks.beforeExecute(Thread.currentThread(), task);
        } catch (Throwable failure) {
            try {
                PoolTask.abandon(task);
            } catch (Throwable second) {
                Failures.attach(failure, second);
            }
            throw failure;
        }
        try {
            task.run();
            hooks.afterExecute(task, null);
        } catch (Throwable failure) {
            hooks.afterExecute(task, failure);
            throw failure;
        }
    }

    /** The JDK's pool calls nothing but {@code run} on a task. */
    @Override
    protected boolean mayAskUsersFutures() {
        return false;
    }
}
