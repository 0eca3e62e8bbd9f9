package io.heddle.internal.sizing;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The builder's {@code maxQueueWait}. The age of the oldest task shows a backlog only once it is too late for a whole
 * burst, and a forecast knows nothing of workers that have just got stuck. So either of the two refuses a task.
 */
public final class MaxQueueWait implements WaitLimit, PoolListener {
    private final GrowFirstSizing sizing;
    private final CountedQueue<Runnable> queue;
    private final long limitNanos;
    private final WaitForecast forecast;

    public MaxQueueWait(GrowFirstSizing sizing, CountedQueue<Runnable> queue, long limitNanos) {
        this.sizing = sizing;
        this.queue = queue;
        this.limitNanos = limitNanos;
        forecast = new WaitForecast(sizing, limitNanos);
        queue.arrivalTimes().stampEveryArrival();
    }

    @Override
    public boolean hearsOfEachTask() {
        return true;
    }

    @Override
    public void taskTimed(long runNanos) {
        forecast.record(runNanos, Parker.system.nanoTime());
    }

    /** A task that would be the only one waiting is always admitted, however long the running ones may take. */
    @Override
    public Verdict judge(Runnable entry) {
        return judge(entry, new Outlook(sizing.tasksAhead(), 0, queue.longestWaitNanos()));
    }

    @Override
    public Verdict judge(Runnable entry, Outlook outlook) {
        if (outlook.oldestWaitNanos() > limitNanos) {
            return Verdict.OVERDUE;
        }
        return outlook.ahead() > 1 && forecast.waitNanos(outlook, Parker.system.nanoTime()) > limitNanos
                ? Verdict.LONG_WAIT
                : Verdict.ADMITTED;
    }

    @Override
    public @Nullable String reasonFor(Verdict refusal) {
        String limit = " longer than the maxQueueWait of " + Text.duration(limitNanos);
        return switch (refusal) {
            case OVERDUE -> "the oldest queued task has waited" + limit;
            case LONG_WAIT -> "it would wait" + limit;
            default -> null;
        };
    }
}
