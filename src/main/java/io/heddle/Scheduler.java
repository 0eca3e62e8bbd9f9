package io.heddle;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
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

    private static volatile boolean rehearsed;

    private final Callbacks callbacks = new Callbacks();
    private final Timeline timeline;
    private final TimerQueue queue;
    private final Engine engine;

    private volatile @Nullable TaskRelay relay;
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
        queue = new TimerQueue(this, timeline, parker);
        engine = new Engine(pool, hooks, limits, queue, threadFactory, handler, options);
        if (!rehearsed) {
            rehearse();
        }
        if (options.isFromBuilder()) {
            // A class whose initializer runs out of memory can never be used again, so it runs now.
            Timer<?> unused = new GuardedTimer<>(this, callbacks, 0);
        }
    }

    /** The first mention of a class allocates, even of one of the JDK's. These are needed when memory may be short. */
    private void rehearse() {
        Class<?>[] unused = {
            Arguments.class,
            Arrays.class,
            Delayed.class,
            Exception.class,
            Future.class,
            Integer.class,
            InterruptedException.class,
            Math.class,
            Objects.class,
            Thread.class,
            TimeUnit.class
        };
        StackRoom.require();
        PaddedLong initialized = new PaddedLong();
        initialized.setOpaque(initialized.getOpaque());
        Timer.rehearse(this, callbacks);
        rehearsed = true;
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

    void queueMayBeEmpty() {
        engine.workMayBeOver();
    }

    /** For a caller that has timers in hand, and would lose them if the pool's {@code terminated} threw at it. */
    void queueMayBeEmptyQuietly() {
        try {
            engine.workMayBeOver();
        } catch (Throwable failure) {
            report(failure);
        }
    }

    private static void report(Throwable failure) {
        try {
            Failures.report(failure);
        } catch (OutOfMemoryError heapIsFull) {
            // There is no other way to report it.
        }
    }

    TaskRelay relay() {
        TaskRelay current = relay;
        return current != null ? current : makeRelay();
    }

    private synchronized TaskRelay makeRelay() {
        TaskRelay current = relay;
        if (current == null) {
            current = new TaskRelay();
            relay = current;
        }
        return current;
    }

    void expectRepeats() {
        StackRoom.require();
        queue.expectRepeats();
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
        StackRoom.require();
        Admission.Verdict verdict = Admission.Verdict.SHUT_DOWN;
        if (!engine.isShutdown()) {
            queue.addTimer(timer, delayNanos);
            verdict = engine.confirmQueued(timer, callbacks);
            if (verdict == Admission.Verdict.ADMITTED) {
                if (timer.isCancelled()) {
                    cancelled(timer);
                }
                return timer;
            }
        }
        engine.reject(timer.entry(), verdict);
        return timer;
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
        } else if (!permits(timer) && queue.removeTimer(timer, Timetable.ALWAYS)) {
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
        queue.removeTimer(
                timer, removesOnCancel || engine.isShutdown() ? Timetable.ALWAYS : Timetable.UNLESS_IT_MAY_LINGER);
    }

    /** What it allocates comes first, so that without memory it leaves the pool running. */
    void shutdown() {
        StackRoom.require();
        List<Timer<?>> room = queue.roomForAll();
        // Not a lambda: one that fails to link for want of memory may stay broken.
        engine.shutdown(new Runnable() {
            @Override
            public void run() {
                sweep(room);
            }
        });
    }

    @SuppressWarnings("ForLoopReplaceableByForEach") // An iterator needs memory.
    private void sweep(List<Timer<?>> timers) {
        queue.copyTo(timers);
        for (int index = 0; index < timers.size(); index++) {
            Timer<?> timer = timers.get(index);
            try {
                if (timer.isCancelled() || timer.entry().isCancelled() || !survivesShutdown(timer.entry())) {
                    drop(timer);
                }
            } catch (Throwable failure) {
                // A decorated task that throws does not keep the others from their fate.
                report(failure);
            }
        }
    }

    /** Takes a timer out and cancels its entry, unless another thread has taken it first. */
    void drop(Timer<?> timer) {
        if (queue.removeTimer(timer, Timetable.ALWAYS)) {
            try {
                timer.entry().cancel(false);
            } catch (VirtualMachineError entryCouldNot) {
                timer.cancel(false);
                throw entryCouldNot;
            }
        }
    }

    List<Runnable> shutdownNow() {
        StackRoom.require();
        List<Runnable> room = queue.roomForAll();
        return engine.shutdownNow(new Supplier<>() {
            @Override
            public List<Runnable> get() {
                return queue.removeAllInto(room);
            }
        });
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

    /** Two functions in one class and no lambda, for the sake of start-up time. */
    private static final class Callbacks implements Predicate<Timer<?>>, Callable<Object> {
        /** Withdraws a timer that was queued but cannot be accepted. */
        @Override
        public boolean test(Timer<?> timer) {
            return timer.scheduler.queue.removeTimer(timer, Timetable.UNLESS_IT_HAS_RUN);
        }

        /** The task of a rehearsal. */
        @Override
        public Object call() {
            return this;
        }
    }
}
