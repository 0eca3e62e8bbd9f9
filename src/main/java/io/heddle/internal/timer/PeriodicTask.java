package io.heddle.internal.timer;

import io.heddle.internal.util.HeapRoom;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A timer that queues itself again after each run. It is out of the queue while it runs, so runs never overlap. */
final class PeriodicTask extends DecorableTask<Void> {
    /** The next timer in {@link SpilledTimers}, while this one is in that list. */
    @Nullable
    PeriodicTask nextSpilled;

    /** Negated for a fixed delay, since a field to say so would make the timer larger. */
    private final long signedPeriodNanos;

    private final String taskClass;

    private PeriodicTask(
            ScheduledTask.Owner scheduler,
            Runnable task,
            Runnable body,
            long initialNanos,
            long periodNanos,
            boolean fixedRate) {
        super(scheduler, Executors.<Void>callable(body, null), task, initialNanos);
        signedPeriodNanos = fixedRate ? periodNanos : -periodNanos;
        taskClass = task.getClass().getName();
    }

    static PeriodicTask atFixedRate(
            ScheduledTask.Owner scheduler, Runnable task, Runnable body, long initialNanos, long periodNanos) {
        return new PeriodicTask(scheduler, task, body, initialNanos, periodNanos, true);
    }

    static PeriodicTask withFixedDelay(
            ScheduledTask.Owner scheduler, Runnable task, Runnable body, long initialNanos, long delayNanos) {
        return new PeriodicTask(scheduler, task, body, initialNanos, delayNanos, false);
    }

    private long nextDeadline() {
        long periodNanos = Math.abs(signedPeriodNanos);
        if (signedPeriodNanos < 0) {
            return scheduler.clock().deadlineAfter(periodNanos);
        }
        long lastTick = deadline();
        if (scheduler.repeatPolicy().skipsMissedTicks()) {
            lastTick += Math.max(scheduler.clock().now() - lastTick, 0) / periodNanos * periodNanos;
        }
        return SchedulerClock.after(lastTick, periodNanos);
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    public void run() {
        StackRoom.require();
        if (!scheduler.permits(this)) {
            cancel(false);
        } else if (runAndReset() || (continuesAfterFailure() && !isDone())) {
            scheduler.repeat(this, nextDeadline());
        }
    }

    private boolean continuesAfterFailure() {
        return scheduler.repeatPolicy().continuesAfterFailure();
    }

    @Override
    protected void setException(Throwable failure) {
        if (isCancelled()) {
            return;
        }
        Object task = submitted();
        if (continuesAfterFailure() && failure instanceof Exception) {
            countFailure(failure);
        } else {
            recordEndOfSeries(failure);
            super.setException(failure);
        }
        report(failure, task);
    }

    private void recordEndOfSeries(Throwable failure) {
        try {
            // Writing the record may be the first use of several of the JDK's classes.
            HeapRoom.require();
            String period = Text.duration(Math.abs(signedPeriodNanos));
            scheduler.seriesEnded(taskClass + ", every " + period + ",", failure);
        } catch (VirtualMachineError | LinkageError heapIsFull) {
            // The record is lost, but the future has to complete. Linking code without memory can give either error.
        }
    }
}
