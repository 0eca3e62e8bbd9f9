package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.internal.deadline.DeadlineLimit;
import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.deadline.DeadlineTaskFactory;
import io.heddle.internal.deadline.QueuedDeadlines;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.lane.LaneSettings;
import io.heddle.internal.lane.LaneSwitch;
import io.heddle.internal.lane.Lanes;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.selfsizing.SelfSizing;
import io.heddle.internal.selfsizing.SizingPatrol;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sizing.MaxQueueWait;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The parts of a builder's plain pool over its own queue. Each option that was not given adds no part. */
public final class GrowFirstProfile extends BuilderProfile {
    /**
     * The options that need the pool's own queue. A time of {@link Parker#FOREVER} stands for one that was not given.
     *
     * @param firstSize where a pool that sizes itself starts, or 0 for any other
     */
    public record Options(long maxQueueWaitNanos, long deadlineNanos, int firstSize, LaneSettings lanes) {}

    private final SegmentQueue<Runnable> segments;
    private final LaneSwitch laneSwitch;
    private final Options options;

    // Set with the listeners, for the parts that are made after them. A pool without a deadline gets its patrol with
    // its lanes.
    private volatile @Nullable DeadlinePatrol deadlines;
    private @Nullable EngineParts engine;
    private @Nullable PoolListeners listeners;

    private volatile @Nullable Lane lane;

    public GrowFirstProfile(
            BuilderSettings settings, SegmentQueue<Runnable> segments, LaneSwitch laneSwitch, Options options) {
        super(settings);
        this.segments = segments;
        this.laneSwitch = laneSwitch;
        this.options = options;
    }

    /** Tells whether a handler would run a task on a thread that cannot be interrupted, or drop one that could be in time. */
    public static boolean clashesWithDeadline(RejectedExecutionHandler handler) {
        return handler instanceof ThreadPoolExecutor.CallerRunsPolicy
                || handler instanceof ThreadPoolExecutor.DiscardOldestPolicy;
    }

    public static String describeClash(RejectedExecutionHandler handler) {
        return "deadline cannot be combined with "
                + (handler instanceof ThreadPoolExecutor.CallerRunsPolicy
                        ? "CallerRunsPolicy, which would run a task that is too late, and where it cannot be interrupted"
                        : "DiscardOldestPolicy, which would drop tasks that can still finish in time");
    }

    @Override
    public boolean hasOptionalParts() {
        return super.hasOptionalParts()
                || options.firstSize() > 0
                || options.maxQueueWaitNanos() != Parker.FOREVER
                || options.deadlineNanos() != Parker.FOREVER;
    }

    @Override
    public void checkHandler(RejectedExecutionHandler handler) {
        if (options.deadlineNanos() != Parker.FOREVER && clashesWithDeadline(handler)) {
            throw new IllegalStateException(describeClash(handler));
        }
    }

    @Override
    public Sizing newSizing(PoolState state, PendingWork work, Limits limits, WorkQueue queue) {
        return options.firstSize() > 0
                ? new SelfSizing(state, work, limits, segments, options.firstSize())
                : new GrowFirstSizing(state, work, limits, segments);
    }

    @Override
    public void addListeners(PoolListeners listeners, EngineParts engine) {
        super.addListeners(listeners, engine);
        var sizing = (GrowFirstSizing) engine.sizing();
        if (sizing instanceof SelfSizing selfSizing) {
            listeners.add(new SizingPatrol(
                    helperThreads(), engine.workerList(), selfSizing, engine.workers(), engine.lifecycle()));
        }
        if (options.maxQueueWaitNanos() != Parker.FOREVER) {
            var limit = new MaxQueueWait(sizing, segments, options.maxQueueWaitNanos());
            sizing.addWaitLimit(limit);
            listeners.add(limit);
        }
        if (options.deadlineNanos() != Parker.FOREVER) {
            var limit = new DeadlineLimit(sizing, segments, options.deadlineNanos());
            sizing.addWaitLimit(limit);
            deadlines = newDeadlinePatrol(engine, listeners, limit);
            listeners.add(deadlines);
        }
        this.engine = engine;
        this.listeners = listeners;
    }

    private DeadlinePatrol newDeadlinePatrol(
            EngineParts engine, PoolListeners listeners, @Nullable DeadlineLimit limit) {
        return new DeadlinePatrol(
                helperThreads(),
                engine.workerList(),
                failureHandler(),
                engine.state(),
                (GrowFirstSizing) engine.sizing(),
                new QueuedDeadlines.InQueueOrder(segments),
                engine.backlog(),
                listeners,
                limit);
    }

    @Override
    public TaskFactory newTaskFactory(FutureOwner futures, WorkQueue queue) {
        TaskFactory tasks = super.newTaskFactory(futures, queue);
        return deadlines == null ? tasks : new DeadlineTaskFactory(tasks, deadlines, options.deadlineNanos());
    }

    @Override
    public Admission newAdmission(Sizing sizing, PoolState state, WorkerSet workers, Backlog backlog) {
        laneSwitch.startWith(super.newAdmission(sizing, state, workers, backlog));
        return laneSwitch;
    }

    @Override
    public boolean hasPendingNotices() {
        DeadlinePatrol patrol = deadlines;
        return patrol != null && patrol.hasPendingNotices();
    }

    @Override
    public Lane lane(Engine entrance, FutureOwner futures) {
        Lane known = lane;
        return known != null ? known : makeLanes(entrance, futures);
    }

    private synchronized Lane makeLanes(Engine entrance, FutureOwner futures) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null) {
            StackRoom.requireDouble();
            EngineParts parts = Objects.requireNonNull(engine);
            PoolListeners poolListeners = Objects.requireNonNull(listeners);
            DeadlinePatrol patrol = deadlines;
            if (patrol == null) {
                patrol = newDeadlinePatrol(parts, poolListeners, null);
                poolListeners.addLate(patrol);
                deadlines = patrol;
            }
            TaskFactory tasks = super.newTaskFactory(futures, parts.queue());
            lanes = new Lanes(
                    options.lanes(),
                    new Lanes.Queueing(
                            segments,
                            parts.state(),
                            (GrowFirstSizing) parts.sizing(),
                            parts.workers(),
                            parts.lifecycle(),
                            parts.backlog()),
                    new Lanes.Submitting(
                            Text.title(name()), entrance, tasks, futures, patrol, options.deadlineNanos()));
            laneSwitch.switchTo(lanes, patrol);
        }
        lane = lanes.root;
        return lanes.root;
    }
}
