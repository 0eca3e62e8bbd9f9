package io.heddle.internal.pool;

import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.CancelledFutures;
import io.heddle.internal.engine.DiscardOldest;
import io.heddle.internal.engine.DropInRunner;
import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolHooks;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Shutdown;
import io.heddle.internal.engine.StartFailurePolicy;
import io.heddle.internal.engine.TaskClock;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.DropInTaskFactory;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.monitor.MonitorSettings;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sizing.CoreFirstSizing;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.timer.TimerFactory;
import io.heddle.internal.util.FailureHandler;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The parts of a pool from a constructor or from {@code HeddleExecutors}, which keeps the JDK's contract. */
public final class DropInProfile implements Profile {
    public static final Profile INSTANCE = new DropInProfile(true);

    /** For the pools behind the single-thread factories, whose users rely on there being one thread. */
    public static final Profile UNCONFIGURABLE = new DropInProfile(false);

    private final boolean isConfigurable;

    private DropInProfile(boolean isConfigurable) {
        this.isConfigurable = isConfigurable;
    }

    @Override
    public void checkConfigurable() {
        if (!isConfigurable) {
            throw new UnsupportedOperationException(
                    "This pool is behind a single-thread executor, and cannot be reconfigured");
        }
    }

    @Override
    public @Nullable String name() {
        return null;
    }

    @Override
    public MonitorSettings monitorSettings() {
        return MonitorSettings.NONE;
    }

    @Override
    public FailureHandler failureHandler() {
        return FailureHandler.WITHOUT_LISTENER;
    }

    @Override
    public Sizing newSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
        return new CoreFirstSizing(state, work, limits, queue);
    }

    @Override
    public StartFailurePolicy newStartFailurePolicy() {
        return StartFailurePolicy.AS_THE_JDK;
    }

    @Override
    public TaskRunner newRunner(
            PoolState state, PoolListener listener, TaskClock clock, PoolHooks hooks, Sizing sizing) {
        return new DropInRunner(state, listener, clock, hooks);
    }

    @Override
    public Shutdown newShutdown(
            PoolState state,
            Lifecycle lifecycle,
            WorkerSet workers,
            Backlog backlog,
            BlockedSubmitters blockedSubmitters) {
        return new Shutdown(state, lifecycle, workers, backlog, blockedSubmitters);
    }

    @Override
    public DiscardOldest newDiscardOldest(
            Executor pool, PoolState state, WorkQueue queue, Admission admission, Lifecycle lifecycle) {
        return new DiscardOldest.ThroughExecute(pool, state, queue, admission, lifecycle);
    }

    @Override
    public void addListeners(PoolListeners listeners, EngineParts engine) {}

    @Override
    public FutureOwner newFutureOwner(PoolState state, CancelledFutures cancelledFutures, PoolListeners listeners) {
        return new FutureOwner(state, cancelledFutures, listeners, null);
    }

    @Override
    public TaskFactory newTaskFactory(FutureOwner futures, WorkQueue queue) {
        return new DropInTaskFactory(futures, queue.comparesEntries());
    }

    @Override
    public TimerFactory newTimerFactory(TaskFactory tasks) {
        return new TimerFactory.Plain();
    }
}
