package io.heddle;

/** A timer that queues itself again after each run. It is out of the queue while it runs, so runs never overlap. */
abstract class PeriodicTimer extends CompactTimer<Void> {
    final long periodNanos;
    private final String taskClass;

    private PeriodicTimer(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
        super(scheduler, scheduler.engine().intake().decorate(task), initialNanos);
        this.periodNanos = periodNanos;
        taskClass = task.getClass().getName();
    }

    static PeriodicTimer atFixedRate(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
        return new FixedRate(scheduler, task, initialNanos, periodNanos);
    }

    static PeriodicTimer withFixedDelay(Scheduler scheduler, Runnable task, long initialNanos, long delayNanos) {
        return new FixedDelay(scheduler, task, initialNanos, delayNanos);
    }

    abstract long nextDeadline();

    @Override
    public final boolean isPeriodic() {
        return true;
    }

    @Override
    public final void run() {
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
    protected final void setException(Throwable failure) {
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

    private static final class FixedRate extends PeriodicTimer {
        FixedRate(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
            super(scheduler, task, initialNanos, periodNanos);
        }

        @Override
        long nextDeadline() {
            long lastTick = deadline();
            if (scheduler.engine().options().skipsMissedTicks()) {
                lastTick += Math.max(scheduler.timeline().now() - lastTick, 0) / periodNanos * periodNanos;
            }
            return Timeline.after(lastTick, periodNanos);
        }
    }

    private static final class FixedDelay extends PeriodicTimer {
        FixedDelay(Scheduler scheduler, Runnable task, long initialNanos, long periodNanos) {
            super(scheduler, task, initialNanos, periodNanos);
        }

        @Override
        long nextDeadline() {
            return scheduler.timeline().deadlineAfter(periodNanos);
        }
    }
}
