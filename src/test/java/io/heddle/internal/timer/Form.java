package io.heddle.internal.timer;

import static java.util.concurrent.TimeUnit.DAYS;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** The ways of handing a task to a scheduler. */
enum Form {
    RUNNABLE,
    CALLABLE,
    FIXED_RATE,
    FIXED_DELAY;

    boolean isPeriodic() {
        return this == FIXED_RATE || this == FIXED_DELAY;
    }

    /** Schedules a task that runs once while the test lasts. */
    ScheduledFuture<?> schedule(ScheduledExecutorService scheduler, Runnable task, long delay, TimeUnit unit) {
        return schedule(scheduler, task, delay, unit.convert(1, DAYS), unit);
    }

    /** The one-shot forms ignore the period. */
    ScheduledFuture<?> schedule(
            ScheduledExecutorService scheduler, Runnable task, long delay, long period, TimeUnit unit) {
        return switch (this) {
            case RUNNABLE -> scheduler.schedule(task, delay, unit);
            case CALLABLE -> scheduler.schedule(task == null ? null : Executors.callable(task), delay, unit);
            case FIXED_RATE -> scheduler.scheduleAtFixedRate(task, delay, period, unit);
            case FIXED_DELAY -> scheduler.scheduleWithFixedDelay(task, delay, period, unit);
        };
    }
}
