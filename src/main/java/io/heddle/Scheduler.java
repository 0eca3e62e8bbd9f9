package io.heddle;

import io.heddle.Timetable.Unless;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduled pool adds to the {@link Engine}: a {@link TimerQueue}, and the policies that say which timers may
 * stay in it.
 *
 * <p>A shutdown or a change of policy is written first, and then the queue is swept. A timer is queued or cancelled
 * first, and then the run state and the policies are read. So a timer that must go is seen by one side or the other.
 */
final class Scheduler {
    private static final long KEEP_ALIVE_MILLIS = 10;

    private final Timeline timeline;
    private final TimerQueue queue;
    private final Engine engine;

    private volatile boolean keepsPeriodicTasks;
    private volatile boolean keepsDelayedTasks = true;
    private volatile boolean removesOnCancel;

    Scheduler(
            ThreadPoolExecutor pool,
            Hooks hooks,
            Limits limits,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler,
            Options options,
            Parker parker) {
        timeline = new Timeline(parker);
        queue = new TimerQueue(this, timeline, parker, this::queueMayBeEmpty);
        engine = new Engine(pool, hooks, limits, queue, threadFactory, handler, options);
    }

    /** Returns the limits that the JDK's scheduler reports. */
    static Limits limitsFor(int corePoolSize) {
        return Limits.of(corePoolSize, Integer.MAX_VALUE, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS);
    }

    Engine engine() {
        return engine;
    }

    Timeline timeline() {
        return timeline;
    }

    private void queueMayBeEmpty() {
        engine.workMayBeOver();
    }

    Timer<Void> newTimer(Runnable task, long delayNanos) {
        return engine.options().isFromBuilder()
                ? new GuardedTimer<>(this, engine.intake().decorate(task), delayNanos)
                : new CompactTimer<>(this, task, delayNanos);
    }

    <V extends @Nullable Object> Timer<V> newTimer(Callable<V> task, long delayNanos) {
        return engine.options().isFromBuilder()
                ? new GuardedTimer<>(this, engine.intake().decorate(task), delayNanos)
                : new Timer<>(this, task, delayNanos);
    }

    /** Queues or rejects a new timer, which the queue shows as the given entry. */
    <V extends @Nullable Object> RunnableScheduledFuture<V> submit(
            DecorableTimer<V> timer, RunnableScheduledFuture<V> entry, long delayNanos) {
        timer.showAs(Arguments.notNull(entry, "the result of decorateTask"));
        Timer<V> unused = submit(timer, delayNanos);
        return entry;
    }

    /** Queues or rejects a new timer. */
    <V extends @Nullable Object> Timer<V> submit(Timer<V> timer, long delayNanos) {
        if (!engine.isShutdown()) {
            queue.addTimer(timer, delayNanos);
            if (engine.confirmQueued(timer, Scheduler::withdraw)) {
                if (timer.isCancelled()) {
                    cancelled(timer);
                }
                return timer;
            }
        }
        engine.reject(timer.entry(), Admission.Verdict.SHUT_DOWN);
        return timer;
    }

    private static boolean withdraw(Timer<?> timer) {
        return timer.scheduler.queue.removeTimer(timer, Unless.IT_HAS_RUN);
    }

    /** Queues a periodic timer for its next run, or cancels it if the series has to end. */
    void repeat(Timer<?> timer, long deadline) {
        if (!permits(timer)) {
            timer.cancel(false);
            return;
        }
        queue.reschedule(timer, deadline);
        if (timer.isCancelled()) {
            cancelled(timer);
        } else if (!permits(timer) && queue.removeTimer(timer, Unless.NOTHING)) {
            timer.cancel(false);
        } else {
            engine.restoreWorkersQuietly();
        }
    }

    /** Tells whether the run state and the policies let a task run. */
    boolean permits(RunnableScheduledFuture<?> task) {
        if (!engine.isShutdown()) {
            return true;
        }
        return !engine.isStopped() && survivesShutdown(task);
    }

    private boolean survivesShutdown(RunnableScheduledFuture<?> task) {
        return task.isPeriodic() ? keepsPeriodicTasks : keepsDelayedTasks || task.getDelay(TimeUnit.NANOSECONDS) <= 0;
    }

    void cancelled(Timer<?> timer) {
        queue.removeTimer(timer, removesOnCancel || engine.isShutdown() ? Unless.NOTHING : Unless.IT_MAY_LINGER);
    }

    void shutdown() {
        engine.shutdown(() -> forEachTimer(this::dropUnlessItSurvives));
    }

    private void dropUnlessItSurvives(Timer<?> timer) {
        boolean survives = !timer.isCancelled() && !timer.entry().isCancelled() && survivesShutdown(timer.entry());
        if (!survives && queue.removeTimer(timer, Unless.NOTHING)) {
            Tasks.abandon(timer.entry());
        }
    }

    List<Runnable> shutdownNow() {
        return engine.shutdownNow(() -> {
            List<Runnable> entries = new ArrayList<>();
            forEachTimer(timer -> {
                if (queue.removeTimer(timer, Unless.NOTHING)) {
                    entries.add(timer.entry());
                }
            });
            return entries;
        });
    }

    /** A decorated task that throws does not keep the others from their fate. */
    private void forEachTimer(Consumer<Timer<?>> action) {
        for (Timer<?> timer : queue.timers()) {
            try {
                action.accept(timer);
            } catch (Throwable failure) {
                Failures.report(failure);
            }
        }
    }

    boolean keepsPeriodicTasks() {
        return keepsPeriodicTasks;
    }

    void setKeepsPeriodicTasks(boolean keeps) {
        keepsPeriodicTasks = keeps;
        sweepAgainUnless(keeps);
    }

    boolean keepsDelayedTasks() {
        return keepsDelayedTasks;
    }

    void setKeepsDelayedTasks(boolean keeps) {
        keepsDelayedTasks = keeps;
        sweepAgainUnless(keeps);
    }

    private void sweepAgainUnless(boolean keeps) {
        if (!keeps && engine.isShutdown()) {
            shutdown();
        }
    }

    boolean removesOnCancel() {
        return removesOnCancel;
    }

    void setRemovesOnCancel(boolean removes) {
        removesOnCancel = removes;
    }
}
