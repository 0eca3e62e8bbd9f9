package io.heddle;

import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A timer that queues itself again after each run. It is out of the queue while it runs, so runs never overlap. */
final class PeriodicTimer extends DecorableTimer<Void> {
    /** The link of {@link SpilledTimers}. */
    @Nullable
    PeriodicTimer nextSpilled;

    /** Negated for a fixed delay, since a field to say so would make the timer larger. */
    private final long signedPeriodNanos;

    private final String taskClass;

    private PeriodicTimer(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos, boolean fixedRate) {
        super(scheduler, Executors.<Void>callable(scheduler.engine().intake().decorate(task), null), initialNanos);
        signedPeriodNanos = fixedRate ? periodNanos : -periodNanos;
        taskClass = task.getClass().getName();
        scheduler.expectRepeats();
    }

    static PeriodicTimer atFixedRate(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
        return new PeriodicTimer(scheduler, task, initialNanos, periodNanos, true);
    }

    static PeriodicTimer withFixedDelay(Scheduler scheduler, Runnable task, long initialNanos, long delayNanos) {
        return new PeriodicTimer(scheduler, task, initialNanos, delayNanos, false);
    }

    private long nextDeadline() {
        long periodNanos = Math.abs(signedPeriodNanos);
        if (signedPeriodNanos < 0) {
            return scheduler.timeline().deadlineAfter(periodNanos);
        }
        long lastTick = deadline();
        if (scheduler.engine().options().skipsMissedTicks()) {
            lastTick += Math.max(scheduler.timeline().now() - lastTick, 0) / periodNanos * periodNanos;
        }
        return Timeline.after(lastTick, periodNanos);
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
        return scheduler.engine().options().continuesAfterFailure();
    }

    @Override
    protected void setException(Throwable failure) {
        if (isCancelled()) {
            return;
        }
        if (continuesAfterFailure() && failure instanceof Exception) {
            countFailure();
        } else {
            recordDeath(failure);
            super.setException(failure);
        }
        report(failure);
    }

    private void recordDeath(Throwable failure) {
        try {
            String period = Text.duration(Math.abs(signedPeriodNanos));
            scheduler.engine().meters().periodicTaskDied(taskClass + ", every " + period + ",", failure);
        } catch (VirtualMachineError | LinkageError heapIsFull) {
            // The record is lost, but the future has to complete. Linking code without memory can give either error.
        }
    }
}
