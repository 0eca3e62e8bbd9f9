package io.heddle.internal.timer;

import io.heddle.internal.agent.Agents;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A timer that holds its {@link Runnable} directly, with no adapter object. When many timers are pending, most of their
 * cost is the garbage collector copying them, so one object is cheaper than two.
 *
 * <p>A {@code FutureTask} can run only a callable, so all of these share their scheduler's {@link TaskRelay} as theirs.
 */
class CompactTask<V extends @Nullable Object> extends ScheduledTask<V> {
    /**
     * The runnable, or null for a callable. Cleared on completion. A plain read pairs with nothing: it sees null only if
     * there is no runnable left to run.
     */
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
        if (!mayBeHandedBack()) {
            task = null;
        }
    }

    @Override
    public Object submitted() {
        Runnable known = task;
        return known != null ? Agents.submitted(known) : this;
    }

    @Override
    public String toString() {
        return super.toString().replace(scheduler.relay().toString(), String.valueOf(task));
    }
}
