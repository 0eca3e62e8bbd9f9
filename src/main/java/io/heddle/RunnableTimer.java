package io.heddle;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A timer for a {@link Runnable}, as most timeouts are, that is one object and not two. With many pending, most of the
 * cost of a timer is the collector's copying it.
 *
 * <p>A {@code FutureTask} runs only a callable, so all of these share one, and pass it the task through the thread.
 */
final class RunnableTimer extends Timer<Void> {
    private static final ThreadLocal<@Nullable Runnable> FIRING = new ThreadLocal<>();

    private static final Callable<Void> RUN_FIRING_TASK = new Callable<>() {
        @Override
        public Void call() {
            Runnable firing = FIRING.get();
            if (firing != null) {
                firing.run();
            }
            return null;
        }
    };

    /** Dropped on completion. Plain: it can be seen as null only if the future is done and will not run. */
    private @Nullable Runnable task;

    RunnableTimer(Scheduler scheduler, Runnable task, long delayNanos) {
        super(scheduler, RUN_FIRING_TASK, delayNanos);
        this.task = task;
    }

    @Override
    public void run() {
        FIRING.set(task);
        try {
            super.run();
        } finally {
            FIRING.set(null);
        }
    }

    @Override
    protected void done() {
        task = null;
    }

    @Override
    public String toString() {
        return super.toString().replace(RUN_FIRING_TASK.toString(), String.valueOf(task));
    }
}
