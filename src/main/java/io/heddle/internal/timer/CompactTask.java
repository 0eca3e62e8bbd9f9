package io.heddle.internal.timer;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A timer that, for a {@link Runnable} as most timeouts are, is one object and not two. With many pending, most of the
 * cost of a timer is the collector's copying it.
 *
 * <p>A {@code FutureTask} runs only a callable, so all of these share their scheduler's {@link TaskRelay}.
 */
class CompactTask<V extends @Nullable Object> extends ScheduledTask<V> {
    /** Dropped on completion. Plain: it can be seen as null only if the future is done and will not run. */
    private @Nullable Runnable task;

    @SuppressWarnings("unchecked") // The result is null, which is of every type.
    CompactTask(ScheduledTask.Owner scheduler, Runnable task, long delayNanos) {
        super(scheduler, (Callable<V>) scheduler.relay(), delayNanos);
        this.task = task;
    }

    CompactTask(ScheduledTask.Owner scheduler, Callable<V> task, long delayNanos) {
        super(scheduler, task, delayNanos);
    }

    @Override
    public void run() {
        if (task == null) {
            // It has a callable of its own, or is done.
            super.run();
            return;
        }
        TaskRelay relay = scheduler.relay();
        boolean wasThreadLocal = relay.handOver(task);
        try {
            super.run();
        } finally {
            relay.forget(wasThreadLocal);
        }
    }

    @Override
    protected void done() {
        task = null;
    }

    @Override
    public String toString() {
        return super.toString().replace(scheduler.relay().toString(), String.valueOf(task));
    }
}
