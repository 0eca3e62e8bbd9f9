package io.heddle.internal.deadline;

import io.heddle.internal.engine.Verdict;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sizing.WaitForecast;
import io.heddle.internal.sizing.WaitLimit;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Text;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Refuses a task that would have to wait for so long that it is unlikely to finish by its deadline. */
public final class DeadlineLimit implements WaitLimit {
    /** With tasks shorter than this, workers would spend much of their time contending for the averages. */
    private static final long TINY_TASK_NANOS = 100_000;

    private static final int TINY_TASKS_PER_SAMPLE = 16;

    /** If the oldest task has waited for this share of the deadline, the forecast cannot be trusted. */
    private static final double STUCK_SHARE = 0.9;

    /** A task that expires has wasted no worker, but should have been refused. It counts as this much of a task. */
    private static final double COST_OF_EXPIRY = 0.25;

    private final GrowFirstSizing sizing;
    private final CountedQueue<Runnable> queue;
    private final long deadlineNanos;
    private final WaitForecast forecast;
    private final WaitBudget budget;

    /** Whether a task has been refused since the pool was last found half idle. */
    private volatile boolean hasRefused;

    public DeadlineLimit(GrowFirstSizing sizing, CountedQueue<Runnable> queue, long deadlineNanos) {
        this.sizing = sizing;
        this.queue = queue;
        this.deadlineNanos = deadlineNanos;
        forecast = new WaitForecast(sizing, deadlineNanos);
        budget = new WaitBudget(deadlineNanos);
    }

    /** A task that can start at once is always admitted, or a pool whose tasks had been slow could never learn better. */
    @Override
    public Verdict judge(Runnable entry) {
        long ahead = sizing.tasksAhead();
        DeadlineTask oldest = ahead > 0 ? DeadlineTask.in(queue.peek()) : null;
        return judge(entry, new Outlook(ahead, 0, oldest == null ? 0 : Parker.system.nanoTime() - oldest.submitted));
    }

    @Override
    public Verdict judge(Runnable entry, Outlook outlook) {
        DeadlineTask task = DeadlineTask.in(entry);
        if (task == null || outlook.ahead() <= 0) {
            if (hasRefused && sizing.tasksInFlight() <= sizing.ceiling() / 2) {
                hasRefused = false;
                budget.workerWasIdleAfterRefusals(Parker.system.nanoTime());
            }
            return Verdict.ADMITTED;
        }
        long now = Parker.system.nanoTime();
        double allowed = budget.allowedWaitNanos(outlook.runNanos() > 0 ? outlook.runNanos() : forecast.meanRunNanos());
        // The oldest task shows what the forecast cannot know: that the workers have got stuck.
        boolean isTooLate = now - task.submitted + forecast.waitNanos(outlook, now) > allowed
                || outlook.oldestWaitNanos() > STUCK_SHARE * deadlineNanos;
        if (isTooLate && !hasRefused) {
            hasRefused = true;
        }
        return isTooLate ? Verdict.TOO_LATE : Verdict.ADMITTED;
    }

    @Override
    public long patienceFor(Runnable entry) {
        DeadlineTask task = DeadlineTask.in(entry);
        long waited = task == null ? 0 : Parker.system.nanoTime() - task.submitted;
        return Math.max((long) budget.allowedWaitNanos(forecast.meanRunNanos()) - waited, 0);
    }

    @Override
    public @Nullable String reasonFor(Verdict refusal) {
        return refusal == Verdict.TOO_LATE
                ? "it would not finish within the deadline of " + Text.duration(deadlineNanos)
                : null;
    }

    long deadlineNanos() {
        return deadlineNanos;
    }

    /** A lane may give a task less time than the pool does. If it misses that, this limit was not too lax. */
    void ended(DeadlineTask task, long start, boolean overran) {
        long now = Parker.system.nanoTime();
        if (overran && task.nanos == deadlineNanos) {
            overran(start - task.submitted, now - start, now);
        } else {
            finishedInTime(start - task.submitted, now - start, now);
        }
    }

    private void finishedInTime(long waitNanos, long runNanos, long now) {
        double mean = forecast.meanRunNanos();
        int weight = mean > 0 && mean < TINY_TASK_NANOS ? TINY_TASKS_PER_SAMPLE : 1;
        if (weight == 1 || ThreadLocalRandom.current().nextInt(weight) == 0) {
            forecast.record(runNanos, now);
            budget.finishedInTime((double) weight * runNanos / sizing.ceiling(), waitNanos);
        }
    }

    /** The task was cut short, so all that is known of its length is that it is at least this. */
    private void overran(long waitNanos, long runNanos, long now) {
        if (runNanos > forecast.meanRunNanos()) {
            forecast.record(runNanos, now);
        }
        budget.missed(Math.max((double) runNanos, forecast.meanRunNanos()) / sizing.ceiling(), waitNanos);
    }

    void expired(DeadlineTask task) {
        if (task.nanos == deadlineNanos) {
            budget.missed(COST_OF_EXPIRY * forecast.meanRunNanos() / sizing.ceiling(), deadlineNanos);
        }
    }
}
