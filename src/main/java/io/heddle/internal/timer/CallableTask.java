package io.heddle.internal.timer;

import io.heddle.internal.agent.Agents;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A timer that runs a callable, and knows what its caller submitted, which a {@code FutureTask} does not tell. */
class CallableTask<V extends @Nullable Object> extends ScheduledTask<V> {
    /** Cleared on completion. Plain, and pairs with nothing: whoever is handed the timer has it from the queue or a worker. */
    private @Nullable Object submitted;

    CallableTask(ScheduledTask.Owner scheduler, Callable<V> task, Object submitted, long delayNanos) {
        super(scheduler, task, delayNanos);
        this.submitted = submitted;
    }

    @Override
    public Object submitted() {
        Object known = submitted;
        return known != null ? Agents.submitted(known) : this;
    }

    @Override
    protected void done() {
        if (!mayBeHandedBack()) {
            submitted = null;
        }
    }
}
