package io.heddle.internal.lane;

import io.heddle.internal.engine.BlockingHandler;
import io.heddle.internal.engine.ExplainingPolicy;
import io.heddle.internal.task.Stages;
import io.heddle.internal.task.WrappedTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Keeps a pool's rejection handler from breaking what a lane has promised. */
@SuppressWarnings("ThreadLocalUsage") // A thread may be inside the handlers of several pools.
final class LaneRejections {
    private static final RejectedExecutionHandler THROWS = new ExplainingPolicy();

    /** The task that a handler of the user's has on this thread, until the pool accepts it after all. */
    private final ThreadLocal<@Nullable Runnable> refused = new ThreadLocal<>();

    /** Saves looking at the thread-local for every task. */
    private final AtomicInteger handlersRunning = new AtomicInteger();

    private final String title;
    private final LaneSettings settings;

    LaneRejections(String title, LaneSettings settings) {
        this.title = title;
        this.settings = settings;
    }

    RejectedExecutionHandler handlerFor(LaneTask task, RejectedExecutionHandler handler) {
        Class<?> policy = handler.getClass();
        if (handler instanceof BlockingHandler
                || policy == ExplainingPolicy.class
                || policy == ThreadPoolExecutor.AbortPolicy.class
                || policy == ThreadPoolExecutor.DiscardPolicy.class) {
            return handler;
        }
        // Any other handler may run the task elsewhere, or give it back as a plain one.
        String tenant = task.route.tenant();
        boolean hasThreadLimit = tenant != null && settings.shareOf(tenant).maxThreads() != Integer.MAX_VALUE;
        if (task.keyValue != null || task.route.hasDeadline() || hasThreadLimit) {
            return THROWS;
        }
        if (policy == ThreadPoolExecutor.CallerRunsPolicy.class) {
            return handler;
        }
        if (policy == ThreadPoolExecutor.DiscardOldestPolicy.class) {
            return tenant != null ? THROWS : handler;
        }
        return (rejected, pool) -> callWithoutHanging(handler, rejected, pool);
    }

    /** A handler may run a task or give it back to the pool. If it does neither, whoever waits for the task is told. */
    private void callWithoutHanging(RejectedExecutionHandler handler, Runnable task, ThreadPoolExecutor pool) {
        Runnable outer = refused.get();
        refused.set(task);
        handlersRunning.incrementAndGet();
        try {
            handler.rejectedExecution(task, pool);
            if (refused.get() == task) {
                failIfNotStarted(task);
            }
        } finally {
            handlersRunning.decrementAndGet();
            refused.set(outer);
        }
    }

    private void failIfNotStarted(Runnable task) {
        if (task instanceof LaneCall<?> call && !call.hasStarted()) {
            call.failStage(dropped());
        } else if (task instanceof CompletableFuture.AsynchronousCompletionTask) {
            Stages.fail(task, dropped());
        }
    }

    private RejectedExecutionException dropped() {
        return new RejectedExecutionException(
                title + " rejected the task, and its rejection handler neither ran it nor submitted it again");
    }

    /** Call this for each task that the pool accepts. */
    void accepted(WrappedTask entry) {
        Runnable task = handlersRunning.get() > 0 ? refused.get() : null;
        if (task != null && (task == entry.original() || task == entry.submitted())) {
            refused.set(null);
        }
    }
}
