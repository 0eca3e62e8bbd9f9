package io.heddle.internal.lane;

import io.heddle.Lane;
import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.task.TaskFactory;

/** Makes and holds the parts that a pool gets at the first call of {@code lane()}. */
public final class Lanes {
    /** The parts that the pool has already, for adding to and taking from its queue. */
    public record Queueing(
            SegmentQueue<Runnable> queue,
            PoolState state,
            GrowFirstSizing sizing,
            WorkerSet workers,
            Lifecycle lifecycle,
            Backlog backlog) {}

    /**
     * The parts that the pool has already, for turning a task into an entry.
     *
     * @param title what messages call the pool
     * @param tasks decorates tasks, and gives them no deadline
     * @param deadlineNanos the pool's own
     */
    public record Submitting(
            String title,
            Engine engine,
            TaskFactory tasks,
            FutureOwner futures,
            DeadlinePatrol deadlines,
            long deadlineNanos) {}

    /** The lane that has no options. */
    public final Lane root;

    final LaneQueue queue;
    final LaneEntries entries;
    final LaneAdmission admission;

    /** Whether a limit on waiting has to know the age and the place of every task. */
    final boolean needsSortingAtOnce;

    public Lanes(LaneSettings settings, Queueing pool, Submitting submitting) {
        var sideLines = new SideLines();
        queue = new LaneQueue(
                pool.queue(),
                pool.state(),
                pool.workers(),
                pool.lifecycle(),
                new FollowerCount(pool.sizing()),
                settings,
                sideLines);
        entries = new LaneEntries(queue, pool.queue());
        admission = new LaneAdmission(
                queue,
                new LaneCapacity(queue, pool.queue(), pool.sizing(), pool.state(), sideLines),
                pool.sizing().newAdmission(pool.state(), pool.workers(), pool.backlog()),
                pool.sizing(),
                pool.backlog(),
                submitting.deadlines(),
                sideLines,
                new LaneRejections(submitting.title(), settings));
        var waits = new OwnPoolWaits(
                submitting.title(), queue, pool.state(), pool.sizing(), pool.workers(), pool.backlog());
        var submitter = new LaneSubmitter(
                submitting.engine(),
                submitting.tasks(),
                submitting.futures(),
                submitting.deadlines(),
                submitting.deadlineNanos(),
                waits);
        root = new PoolLane(submitter, null, Route.PLAIN);
        needsSortingAtOnce = !pool.sizing().waitLimits().isEmpty();
    }
}
