package io.heddle.internal.timer;

import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Shutdown;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.List;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the policies that say which timers may stay in a scheduler's queue, and gives each timer access to its pool.
 *
 * <p>Queueing or cancelling a timer can race with a shutdown or a change of policy. The shutdown or change is written
 * first, and then the queue is swept. The timer is queued or cancelled first, and then the run state and the policies
 * are read. So at least one side sees a timer that has to be removed.
 */
public final class Scheduler implements ScheduledTask.Owner {
    private static final long KEEP_ALIVE_MILLIS = 10;

    private final FutureOwner futures;
    private final WorkerSet workers;
    private final Shutdown shutdown;
    private final PoolListener listener;
    private final FailureHandler failureHandler;
    private final RepeatPolicy repeatPolicy;
    private final TimerQueue queue;
    private final SchedulerClock clock;
    private final PoolState state;

    private volatile @Nullable TaskRelay relay;
    private volatile boolean keepsPeriodicTasks;
    private volatile boolean keepsDelayedTasks = true;
    private volatile boolean removesOnCancel;

    public Scheduler(
            TimerWorkQueue workQueue,
            FutureOwner futures,
            WorkerSet workers,
            Shutdown shutdown,
            PoolListener listener,
            FailureHandler failureHandler,
            RepeatPolicy repeatPolicy) {
        this.futures = futures;
        this.workers = workers;
        this.shutdown = shutdown;
        this.listener = listener;
        this.failureHandler = failureHandler;
        this.repeatPolicy = repeatPolicy;
        queue = workQueue.timers;
        clock = queue.clock();
        state = futures.state();
        queue.attachTo(this);
    }

    /** Returns the limits that the JDK's scheduler reports. */
    public static Limits limitsFor(int corePoolSize) {
        return Limits.of(corePoolSize, Integer.MAX_VALUE, KEEP_ALIVE_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public SchedulerClock clock() {
        return clock;
    }

    @Override
    public FutureOwner futures() {
        return futures;
    }

    @Override
    public RepeatPolicy repeatPolicy() {
        return repeatPolicy;
    }

    @Override
    public void queueMayBeEmpty() {
        workers.workMayBeOver();
    }

    @Override
    public void reportFailure(Throwable failure, Object task) {
        failureHandler.report(failure, task);
    }

    @Override
    public void seriesEnded(String task, Throwable failure) {
        listener.seriesEnded(task, failure);
    }

    /** Takes back a timer that was queued but cannot be accepted, unless it has run by now. */
    boolean withdraw(ScheduledTask<?> timer) {
        return queue.removeTimer(timer, PendingTimers.UNLESS_IT_HAS_RUN);
    }

    TimerQueue queue() {
        return queue;
    }

    @Override
    public TaskRelay relay() {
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

    @Override
    public void repeat(ScheduledTask<?> timer, long deadline) {
        if (!permits(timer)) {
            cancelEntry(timer);
            return;
        }
        queue.reschedule(timer, deadline);
        if (timer.isCancelled()) {
            cancelled(timer);
        } else if (!permits(timer) && queue.removeTimer(timer, PendingTimers.ALWAYS)) {
            cancelEntry(timer);
        } else {
            workers.ensureForWaitingTaskQuietly();
        }
    }

    @Override
    public boolean permits(RunnableScheduledFuture<?> task) {
        if (state.isRunning()) {
            return true;
        }
        return !state.isStopped() && survivesShutdown(task);
    }

    private boolean survivesShutdown(RunnableScheduledFuture<?> task) {
        return task.isPeriodic() ? keepsPeriodicTasks : keepsDelayedTasks || task.getDelay(TimeUnit.NANOSECONDS) <= 0;
    }

    @Override
    public void cancelled(ScheduledTask<?> timer) {
        queue.removeTimer(
                timer,
                removesOnCancel || !state.isRunning() ? PendingTimers.ALWAYS : PendingTimers.UNLESS_IT_MAY_LINGER);
    }

    /** Allocates before it changes the run state, so that an {@code OutOfMemoryError} leaves the pool running. */
    public void shutdown() {
        StackRoom.require();
        List<ScheduledTask<?>> room = queue.roomForAll();
        // This is not a lambda, because one that fails to link for lack of memory may stay broken.
        shutdown.shutdown(new Runnable() {
            @Override
            public void run() {
                sweep(room);
            }
        });
    }

    @SuppressWarnings("ForLoopReplaceableByForEach") // An iterator needs memory.
    private void sweep(List<ScheduledTask<?>> timers) {
        queue.copyTo(timers);
        for (int index = 0; index < timers.size(); index++) {
            ScheduledTask<?> timer = timers.get(index);
            try {
                if (timer.isCancelled() || timer.entry().isCancelled() || !survivesShutdown(timer.entry())) {
                    drop(timer);
                }
            } catch (Throwable failure) {
                // One decorated task that throws must not stop the sweep of the others.
                Failures.report(failure);
            }
        }
    }

    @Override
    public void drop(ScheduledTask<?> timer) {
        if (queue.removeTimer(timer, PendingTimers.ALWAYS)) {
            cancelEntry(timer);
        }
    }

    /** Cancels through the result of {@code decorateTask}, as the JDK does, since that is the future the caller holds. */
    private static void cancelEntry(ScheduledTask<?> timer) {
        try {
            timer.entry().cancel(false);
        } catch (VirtualMachineError entryCouldNot) {
            timer.cancel(false);
            throw entryCouldNot;
        }
    }

    public boolean keepsPeriodicTasks() {
        return keepsPeriodicTasks;
    }

    public void setKeepsPeriodicTasks(boolean keeps) {
        keepsPeriodicTasks = keeps;
        sweepAgainUnless(keeps);
    }

    public boolean keepsDelayedTasks() {
        return keepsDelayedTasks;
    }

    public void setKeepsDelayedTasks(boolean keeps) {
        keepsDelayedTasks = keeps;
        sweepAgainUnless(keeps);
    }

    private void sweepAgainUnless(boolean keeps) {
        if (!keeps && !state.isRunning()) {
            shutdown();
        }
    }

    public boolean removesOnCancel() {
        return removesOnCancel;
    }

    public void setRemovesOnCancel(boolean removes) {
        removesOnCancel = removes;
    }
}
