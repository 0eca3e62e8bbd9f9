package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.CancelledFutures;
import io.heddle.internal.engine.DiscardOldest;
import io.heddle.internal.engine.Engine;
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
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.monitor.MonitorSettings;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.timer.TimerFactory;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.Text;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;

/**
 * The set of parts that makes a pool a drop-in or a builder's pool. {@link PoolParts} asks for each once, when the pool
 * is constructed, and from then on nothing asks which kind of pool it is in.
 */
public interface Profile {
    /** Returns null for a pool from a constructor. */
    @Nullable
    String name();

    MonitorSettings monitorSettings();

    FailureHandler failureHandler();

    Sizing newSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue);

    StartFailurePolicy newStartFailurePolicy();

    TaskRunner newRunner(PoolState state, PoolListener listener, TaskClock clock, PoolHooks hooks, Sizing sizing);

    Shutdown newShutdown(
            PoolState state,
            Lifecycle lifecycle,
            WorkerSet workers,
            Backlog backlog,
            BlockedSubmitters blockedSubmitters);

    DiscardOldest newDiscardOldest(
            Executor pool, PoolState state, WorkQueue queue, Admission admission, Lifecycle lifecycle);

    /** Adds the listeners that this kind of pool has beyond statistics and the Flight Recorder. */
    void addListeners(PoolListeners listeners, EngineParts engine);

    FutureOwner newFutureOwner(PoolState state, CancelledFutures cancelledFutures, PoolListeners listeners);

    TaskFactory newTaskFactory(FutureOwner futures, WorkQueue queue);

    TimerFactory newTimerFactory(TaskFactory tasks);

    default Admission newAdmission(Sizing sizing, PoolState state, WorkerSet workers, Backlog backlog) {
        return sizing.newAdmission(state, workers, backlog);
    }

    /** Returns the pool's lane, whose parts are made at the first call. */
    default Lane lane(Engine entrance, FutureOwner futures) {
        throw new UnsupportedOperationException(
                name() == null
                        ? "lane() needs a pool from the builder: make this one with HeddleExecutor.builder(name)"
                        : Text.title(name())
                                + " has a queue of its own, and lane() needs Heddle's: remove queue(...) from its"
                                + " builder, and use queueCapacity(...) for a bound and Lane.priority(...) for priorities");
    }

    /** Throws if the pool's settings may not be changed. */
    default void checkConfigurable() {}

    /** Throws if the pool cannot keep its promises with this rejection handler. */
    default void checkHandler(RejectedExecutionHandler handler) {}

    /** Tells whether a task has left the pool, and whoever waits for it has yet to be told. */
    default boolean hasPendingNotices() {
        return false;
    }

    default boolean hasThreadPerTask() {
        return false;
    }

    /** Tells whether an option adds parts that other pools of this profile lack. */
    default boolean hasOptionalParts() {
        return false;
    }
}
