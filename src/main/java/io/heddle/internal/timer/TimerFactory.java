package io.heddle.internal.timer;

import io.heddle.internal.task.TaskFactory;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Makes the one-shot timers that no subclass of the pool can decorate. Nearly all timers are of this kind. */
public abstract class TimerFactory {
    abstract ScheduledTask<Void> newTimer(Scheduler scheduler, Runnable task, long delayNanos);

    abstract <V extends @Nullable Object> ScheduledTask<V> newTimer(
            Scheduler scheduler, Callable<V> task, long delayNanos);

    /** For a pool from a constructor. */
    public static final class Plain extends TimerFactory {
        @Override
        ScheduledTask<Void> newTimer(Scheduler scheduler, Runnable task, long delayNanos) {
            // A timer that is due at once is not kept for long, so it is better quick than small.
            return delayNanos > 0
                    ? new CompactTask<>(scheduler, task, delayNanos)
                    : new CallableTask<>(scheduler, Executors.<Void>callable(task, null), task, delayNanos);
        }

        @Override
        <V extends @Nullable Object> ScheduledTask<V> newTimer(Scheduler scheduler, Callable<V> task, long delayNanos) {
            return new CallableTask<>(scheduler, task, task, delayNanos);
        }
    }

    /** For a pool from a builder. */
    public static final class Tracked extends TimerFactory {
        private final TaskFactory tasks;

        public Tracked(TaskFactory tasks) {
            this.tasks = tasks;
        }

        @Override
        ScheduledTask<Void> newTimer(Scheduler scheduler, Runnable task, long delayNanos) {
            return new TrackedTask<>(scheduler, tasks.decorate(task), task, delayNanos);
        }

        @Override
        <V extends @Nullable Object> ScheduledTask<V> newTimer(Scheduler scheduler, Callable<V> task, long delayNanos) {
            return new TrackedTask<>(scheduler, tasks.decorate(task), task, delayNanos);
        }

        /**
         * A class whose initializer runs out of memory can never be used again, so this initializes {@link TrackedTask}
         * early.
         */
        @Override
        void preload(Scheduler scheduler, Callable<Object> nothing) {
            ScheduledTask<?> unused = new TrackedTask<>(scheduler, nothing, nothing, 0);
        }
    }

    void preload(Scheduler scheduler, Callable<Object> nothing) {}
}
