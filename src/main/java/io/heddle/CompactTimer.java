package io.heddle;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * A timer that, for a {@link Runnable} as most timeouts are, is one object and not two. With many pending, most of the
 * cost of a timer is the collector's copying it.
 *
 * <p>A {@code FutureTask} runs only a callable, so all of these share one, and pass it the task through the thread.
 */
class CompactTimer<V extends @Nullable Object> extends Timer<V> {
    private static final ThreadLocal<@Nullable Runnable> FIRING = new ThreadLocal<>();

    private static final Callable<?> RUN_FIRING_TASK = Executors.callable(() -> {
        Runnable firing = FIRING.get();
        if (firing != null) {
            firing.run();
        }
    });

    /** Dropped on completion. Plain: it can be seen as null only if the future is done and will not run. */
    private @Nullable Runnable task;

    @SuppressWarnings("unchecked") // The result is null, which is of every type.
    CompactTimer(Scheduler scheduler, Runnable task, long delayNanos) {
        super(scheduler, (Callable<V>) RUN_FIRING_TASK, delayNanos);
        this.task = task;
    }

    CompactTimer(Scheduler scheduler, Callable<V> task, long delayNanos) {
        super(scheduler, task, delayNanos);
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
