package io.heddle.internal.timer;

import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** A timer that the queue can show as another future, such as the result of {@code decorateTask}. */
class DecorableTask<V extends @Nullable Object> extends CallableTask<V> {
    /** Set before the timer is first queued, which publishes it. */
    private RunnableScheduledFuture<?> entry = this;

    DecorableTask(ScheduledTask.Owner scheduler, Callable<V> task, Object submitted, long delayNanos) {
        super(scheduler, task, submitted, delayNanos);
    }

    final void showAs(RunnableScheduledFuture<?> standIn) {
        entry = standIn;
    }

    @Override
    final RunnableScheduledFuture<?> entry() {
        return entry;
    }
}
