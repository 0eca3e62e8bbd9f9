package io.heddle.internal.pool;

import io.heddle.internal.deadline.DeadlineLimit;
import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.deadline.DeadlineTaskFactory;
import io.heddle.internal.deadline.QueuedDeadlines;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.queue.CountedQueue;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.selfsizing.SelfSizing;
import io.heddle.internal.selfsizing.SizingPatrol;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sizing.MaxQueueWait;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.TaskFactory;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The parts of a builder's plain pool over its own queue. Each option that was not given adds no part. */
public abstract class GrowFirstProfile extends BuilderProfile {
    /**
     * The options that need the pool's own queue. A time of {@link Parker#FOREVER} stands for one that was not given.
     *
     * @param firstSize where a pool that sizes itself starts, or 0 for any other
     */
    public record Options(long maxQueueWaitNanos, long deadlineNanos, int firstSize) {}

    final Options options;
    private final CountedQueue<Runnable> waiting;
    private volatile @Nullable DeadlinePatrol deadlines;

    GrowFirstProfile(BuilderSettings settings, CountedQueue<Runnable> waiting, Options options) {
        super(settings);
        this.waiting = waiting;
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
                ? new SelfSizing(state, work, limits, waiting, options.firstSize())
                : new GrowFirstSizing(state, work, limits, waiting);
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
            var limit = new MaxQueueWait(sizing, waiting, options.maxQueueWaitNanos());
            sizing.addWaitLimit(limit);
            listeners.add(limit);
        }
        if (options.deadlineNanos() != Parker.FOREVER) {
            var limit = new DeadlineLimit(sizing, waiting, options.deadlineNanos());
            sizing.addWaitLimit(limit);
            deadlines = newDeadlinePatrol(engine, listeners, limit);
            listeners.add(deadlines);
        }
    }

    private DeadlinePatrol newDeadlinePatrol(
            EngineParts engine, PoolListeners listeners, @Nullable DeadlineLimit limit) {
        return new DeadlinePatrol(
                helperThreads(),
                engine.workerList(),
                failureHandler(),
                engine.state(),
                (GrowFirstSizing) engine.sizing(),
                new QueuedDeadlines.InQueueOrder(waiting),
                engine.backlog(),
                listeners,
                limit);
    }

    @Override
    public TaskFactory newTaskFactory(FutureOwner futures, WorkQueue queue) {
        TaskFactory tasks = newTaskFactoryWithoutDeadline(futures, queue);
        return deadlines == null ? tasks : new DeadlineTaskFactory(tasks, deadlines, options.deadlineNanos());
    }

    final TaskFactory newTaskFactoryWithoutDeadline(FutureOwner futures, WorkQueue queue) {
        return super.newTaskFactory(futures, queue);
    }

    /** Returns the patrol, which a pool without a deadline gets only now. One thread calls this at a time. */
    final DeadlinePatrol deadlinePatrol(EngineParts engine, PoolListeners listeners) {
        DeadlinePatrol patrol = deadlines;
        if (patrol == null) {
            patrol = newDeadlinePatrol(engine, listeners, null);
            listeners.addLate(patrol);
            deadlines = patrol;
        }
        return patrol;
    }

    @Override
    public boolean hasPendingNotices() {
        DeadlinePatrol patrol = deadlines;
        return patrol != null && patrol.hasPendingNotices();
    }
}
