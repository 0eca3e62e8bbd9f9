package io.heddle.internal.timer;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns each call on a scheduler into the right kind of timer, has a subclass decorate it, and submits it. */
public final class TimerSubmitter {
    /** The scheduler's {@code decorateTask} methods. */
    public interface Decorator {
        <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Runnable task, RunnableScheduledFuture<V> timer);

        <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Callable<V> task, RunnableScheduledFuture<V> timer);
    }

    /**
     * The task of this thread's {@code execute} call. It lets {@code schedule} recognize that call even through an
     * override.
     */
    @SuppressWarnings("ThreadLocalUsage") // One pool's execute may call another's schedule.
    private final ThreadLocal<@Nullable Runnable> executing = new ThreadLocal<>();

    private final Scheduler scheduler;
    private final TimerAdmission admission;
    private final TimerFactory timers;
    private final TaskFactory tasks;
    private final Decorator decorator;

    /** Only a subclass can decorate a timer or wrap an executed task. Without one, timers are smaller and quicker. */
    private final boolean isSubclassed;

    public TimerSubmitter(
            Scheduler scheduler,
            TimerAdmission admission,
            TimerFactory timers,
            TaskFactory tasks,
            Decorator decorator,
            boolean isSubclassed) {
        this.scheduler = scheduler;
        this.admission = admission;
        this.timers = timers;
        this.tasks = tasks;
        this.decorator = decorator;
        this.isSubclassed = isSubclassed;
        TimerPreloading.ensureDone(scheduler, timers);
    }

    /** In a subclass it goes through the pool's own {@code schedule}, which may be overridden. */
    public void execute(Runnable task, ScheduledExecutorService pool) {
        if (task instanceof ForkJoinTask) {
            TaskRunner.noteStageFor(scheduler.futures().state());
        }
        Arguments.notNull(task, "task");
        if (!isSubclassed) {
            ScheduledFuture<?> unused = submitExecuted(task, task, 0);
            return;
        }
        Runnable outer = executing.get();
        executing.set(task);
        try {
            ScheduledFuture<?> unused = pool.schedule(task, 0, TimeUnit.NANOSECONDS);
        } finally {
            executing.set(outer);
        }
    }

    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(delay);
        Runnable executed = executedTaskBehind(task, nanos);
        if (executed == null) {
            Runnable body = carry(task);
            return isSubclassed
                    ? decorateAndSubmit(
                            task,
                            new DecorableTask<>(scheduler, Executors.<Void>callable(body, null), task, nanos),
                            nanos)
                    : admission.submit(timers.newTimer(scheduler, body, nanos), nanos);
        }
        return outsideExecute(executed, () -> submitExecuted(task, executed, nanos));
    }

    private ScheduledFuture<?> submitExecuted(Runnable task, Runnable executed, long nanos) {
        Runnable body = tasks.entryFor(task);
        Callable<Void> call = Executors.<Void>callable(carry(body), null);
        return decorateAndSubmit(
                task, new ExecutedTask<>(scheduler, call, task == executed ? body : executed, nanos), nanos);
    }

    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(delay);
        Runnable executed = executedTaskBehind(task, nanos);
        Callable<V> body = carry(task);
        if (executed == null) {
            return isSubclassed
                    ? decorateAndSubmit(task, new DecorableTask<>(scheduler, body, task, nanos), nanos)
                    : admission.submit(timers.newTimer(scheduler, body, nanos), nanos);
        }
        return outsideExecute(
                executed, () -> decorateAndSubmit(task, new ExecutedTask<>(scheduler, body, executed, nanos), nanos));
    }

    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(initialDelay);
        Arguments.atLeast(1, period, "period");
        Runnable body = periodicBody(task);
        return decorateAndSubmit(
                task, PeriodicTask.atFixedRate(scheduler, task, body, nanos, unit.toNanos(period)), nanos);
    }

    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        Arguments.notNull(task, "task");
        long nanos = Arguments.notNull(unit, "unit").toNanos(initialDelay);
        Arguments.atLeast(1, delay, "delay");
        Runnable body = periodicBody(task);
        return decorateAndSubmit(
                task, PeriodicTask.withFixedDelay(scheduler, task, body, nanos, unit.toNanos(delay)), nanos);
    }

    /**
     * Returns the task given to {@code execute} if this call is on its behalf, or null. An override may have wrapped
     * that task, so during {@code execute} any task without a delay counts.
     */
    private @Nullable Runnable executedTaskBehind(Object task, long delayNanos) {
        Runnable executed = isSubclassed ? executing.get() : null;
        return delayNanos <= 0 || task == executed ? executed : null;
    }

    /**
     * {@code decorateTask} or the rejection handler may schedule other tasks, which must not be mistaken for the
     * executed one.
     */
    private <T> T outsideExecute(Runnable executed, Supplier<T> submission) {
        executing.set(null);
        try {
            return submission.get();
        } finally {
            executing.set(executed);
        }
    }

    private Runnable periodicBody(Runnable task) {
        StackRoom.require();
        scheduler.queue().expectRepeats();
        return tasks.decorate(Agents.carryPeriodic(task, tasks.decorates()));
    }

    /**
     * Lets a Java agent attach the submitter's context. A pool that has a task decorator does that while decorating
     * instead.
     */
    private Runnable carry(Runnable task) {
        return Agents.IS_PRESENT && !tasks.decorates() ? Agents.carry(task) : task;
    }

    private <V extends @Nullable Object> Callable<V> carry(Callable<V> task) {
        return Agents.IS_PRESENT && !tasks.decorates() ? Agents.carry(task) : task;
    }

    private ScheduledFuture<?> decorateAndSubmit(Runnable task, DecorableTask<Void> timer, long delayNanos) {
        Runnable shown = isSubclassed ? Agents.forDecorateTask(task, timer.isPeriodic()) : task;
        return submitAs(decorator.decorateTask(shown, timer), timer, delayNanos);
    }

    private <V extends @Nullable Object> ScheduledFuture<V> decorateAndSubmit(
            Callable<V> task, DecorableTask<V> timer, long delayNanos) {
        return submitAs(decorator.decorateTask(Agents.forDecorateTask(task), timer), timer, delayNanos);
    }

    private <V extends @Nullable Object> ScheduledFuture<V> submitAs(
            RunnableScheduledFuture<V> entry, DecorableTask<V> timer, long delayNanos) {
        timer.showAs(Agents.attach(Arguments.notNull(entry, "the result of decorateTask"), timer));
        ScheduledTask<V> unused = admission.submit(timer, delayNanos);
        return entry;
    }
}
