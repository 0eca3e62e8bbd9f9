package io.heddle.internal.pool;

import io.heddle.StuckTask;
import io.heddle.internal.agent.Agents;
import io.heddle.internal.deadlock.DeadlockBreaker;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.BuilderShutdown;
import io.heddle.internal.engine.CancelledFutures;
import io.heddle.internal.engine.DiscardOldest;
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
import io.heddle.internal.failure.UnreadFailures;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.BuilderTaskFactory;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.monitor.MonitorSettings;
import io.heddle.internal.monitor.Watchdog;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sizing.CoreFirstSizing;
import io.heddle.internal.sizing.MaximumFirstSizing;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.timer.TimerFactory;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.Text;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The parts of a pool from a builder, which lets no future hang or fail unseen. Its subclasses differ in sizing. */
public abstract class BuilderProfile implements Profile {
    private final BuilderSettings settings;

    BuilderProfile(BuilderSettings settings) {
        this.settings = settings;
        Preloading.ensureDoneForBuilder();
    }

    @Override
    public String name() {
        return helperThreads().poolName();
    }

    final HelperThreads helperThreads() {
        return settings.helperThreads();
    }

    @Override
    public boolean hasThreadPerTask() {
        return settings.threadPerTask();
    }

    @Override
    public boolean hasOptionalParts() {
        return monitorSettings().jmx()
                || hasThreadPerTask()
                || monitorSettings().stuckTaskListener() != null
                || (Agents.IS_PRESENT && settings.taskDecorator() != null);
    }

    @Override
    public MonitorSettings monitorSettings() {
        return settings.monitoring();
    }

    @Override
    public FailureHandler failureHandler() {
        return settings.failureHandler();
    }

    @Override
    public StartFailurePolicy newStartFailurePolicy() {
        return new StartFailurePolicy.WarnAndCarryOn(Text.title(name()));
    }

    @Override
    public TaskRunner newRunner(
            PoolState state, PoolListener listener, TaskClock clock, PoolHooks hooks, Sizing sizing) {
        return new BuilderRunner(state, listener, clock, failureHandler(), sizing.newCompletionCounter());
    }

    @Override
    public Shutdown newShutdown(
            PoolState state,
            Lifecycle lifecycle,
            WorkerSet workers,
            Backlog backlog,
            BlockedSubmitters blockedSubmitters) {
        return new BuilderShutdown(state, lifecycle, workers, backlog, blockedSubmitters);
    }

    @Override
    public DiscardOldest newDiscardOldest(
            Executor pool, PoolState state, WorkQueue queue, Admission admission, Lifecycle lifecycle) {
        return new DiscardOldest(state, queue, admission, lifecycle);
    }

    @Override
    public void addListeners(PoolListeners listeners, EngineParts engine) {
        listeners.add(new DeadlockBreaker(
                helperThreads(),
                engine.state(),
                engine.sizing(),
                engine.workerList(),
                engine.workers(),
                engine.queue(),
                engine.backlog()));
        Consumer<? super StuckTask> stuckTaskListener = monitorSettings().stuckTaskListener();
        if (stuckTaskListener != null) {
            listeners.add(new Watchdog(
                    helperThreads(), engine.workerList(), monitorSettings().stuckAfterNanos(), stuckTaskListener));
        }
    }

    @Override
    public FutureOwner newFutureOwner(PoolState state, CancelledFutures cancelledFutures, PoolListeners listeners) {
        var unreadFailures = new UnreadFailures(helperThreads(), failureHandler());
        listeners.add(unreadFailures);
        return new FutureOwner(state, cancelledFutures, listeners, unreadFailures);
    }

    @Override
    public TaskFactory newTaskFactory(FutureOwner futures, WorkQueue queue) {
        return new BuilderTaskFactory(
                futures, queue.comparesEntries(), Agents.aroundDecorator(settings.taskDecorator()));
    }

    @Override
    public TimerFactory newTimerFactory(TaskFactory tasks) {
        return new TimerFactory.Tracked(tasks);
    }

    /** A plain pool over a queue of the user's. */
    public static final class OverUsersQueue extends BuilderProfile {
        public OverUsersQueue(BuilderSettings settings) {
            super(settings);
        }

        @Override
        public Sizing newSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
            return new MaximumFirstSizing(state, work, limits, queue);
        }
    }

    /** A scheduler, which never grows past its core size. */
    public static final class ForScheduler extends BuilderProfile {
        public ForScheduler(BuilderSettings settings) {
            super(settings);
        }

        @Override
        public Sizing newSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
            return new CoreFirstSizing(state, work, limits, queue);
        }
    }
}
