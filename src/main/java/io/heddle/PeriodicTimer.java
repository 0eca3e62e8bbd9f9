package io.heddle;

import java.util.concurrent.Executors;

/** A timer that queues itself again after each run. It is out of the queue while it runs, so runs never overlap. */
final class PeriodicTimer extends DecorableTimer<Void> {
    private final long periodNanos;
    private final boolean fixedRate;
    private final String taskClass;

    private PeriodicTimer(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos, boolean fixedRate) {
        super(scheduler, Executors.<Void>callable(scheduler.engine().intake().decorate(task), null), initialNanos);
        this.periodNanos = periodNanos;
        this.fixedRate = fixedRate;
        taskClass = task.getClass().getName();
    }

    static PeriodicTimer atFixedRate(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
        return new PeriodicTimer(scheduler, task, initialNanos, periodNanos, true);
    }

    static PeriodicTimer withFixedDelay(Scheduler scheduler, Runnable task, long initialNanos, long delayNanos) {
        return new PeriodicTimer(scheduler, task, initialNanos, delayNanos, false);
    }

    private long nextDeadline() {
        if (!fixedRate) {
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
        Engine engine = scheduler.engine();
        if (isCancelled()) {
            return;
        }
        if (continuesAfterFailure() && failure instanceof Exception) {
            engine.countFailure();
        } else {
            engine.meters().periodicTaskDied(taskClass + ", every " + Text.duration(periodNanos) + ",", failure);
            super.setException(failure);
        }
        report(failure);
    }
}
