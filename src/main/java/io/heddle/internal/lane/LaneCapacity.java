package io.heddle.internal.lane;

import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.fairness.FairQueue;
import io.heddle.internal.lane.SortedTasks.Standing;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sizing.WaitLimit;
import io.heddle.internal.sync.Parker;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a pool that has lanes has room for a task. A task that can start at once always has room. Any other has
 * to fit in the queue's capacity, whether it waits for a worker, for its key or for its tenant.
 *
 * <p>It counts under the lanes' lock, which also guards this class. Meanwhile tasks can only leave, and one that moves is
 * counted twice at worst. So racing submitters cannot exceed the capacity, and room that was once counted can be used up
 * without counting again. Half of that room goes to the {@link FollowerCount}, for followers to use without the lock.
 */
final class LaneCapacity implements LaneQueue.Judge {
    private final LaneQueue lanes;
    private final FollowerCount followers;
    private final Tenants<Standing<LaneTask>> tenants;
    private final SegmentQueue<Runnable> queue;
    private final GrowFirstSizing sizing;
    private final PoolState state;
    private final SideLines sideLines;
    private final WaitLimit[] waitLimits;

    /** How many more tasks certainly fit, as long as the capacity is still {@code countedCapacity}. */
    private long knownRoom;

    private volatile int countedCapacity;

    LaneCapacity(
            LaneQueue lanes,
            SegmentQueue<Runnable> queue,
            GrowFirstSizing sizing,
            PoolState state,
            SideLines sideLines) {
        this.lanes = lanes;
        followers = lanes.order.followers;
        this.queue = queue;
        this.sizing = sizing;
        this.state = state;
        this.sideLines = sideLines;
        tenants = lanes.ready.sorted.tenants;
        waitLimits = sizing.waitLimits().toArray(new WaitLimit[0]);
    }

    @Override
    public Verdict judge(LaneTask task, @Nullable Key<LaneTask> key) {
        if (!state.isRunning()) {
            return Verdict.SHUT_DOWN;
        }
        Verdict verdict = task.isExempt ? Verdict.ADMITTED : judge(task, key, tenants.get(task.route.tenant()));
        if (verdict == Verdict.ADMITTED && --knownRoom < 0) {
            followers.allowNone();
        }
        return verdict;
    }

    @Override
    public boolean leavesFollowersToTheirCount() {
        return state.isRunning() && countedCapacity == queue.capacity() && !isReservedForOthers(sideLines.behindKeys);
    }

    private Verdict judge(LaneTask task, @Nullable Key<LaneTask> key, Tenant<Standing<LaneTask>> tenant) {
        if (waitLimits.length > 0) {
            WaitLimit.Outlook outlook = outlookOf(task, key, tenant);
            for (WaitLimit limit : waitLimits) {
                Verdict verdict = limit.judge(task.body(), outlook);
                if (verdict != Verdict.ADMITTED) {
                    return verdict;
                }
            }
        }
        if (key != null && isReservedForOthers(sideLines.behindKeys) && tasksAheadIn(key) > 0) {
            return Verdict.FULL_OF_HELD_TASKS;
        }
        boolean needsNewLimit = key != null && !key.isEmpty() && mayAllowFollowers() && followers.isAtLimit();
        return tenant == tenants.nobody && !needsNewLimit && knownRoom > 0 && countedCapacity == queue.capacity()
                ? Verdict.ADMITTED
                : countAndJudge(tasksAheadIn(key) > 0 || spareThreadsOf(tenant) <= 0, tenant);
    }

    private boolean mayAllowFollowers() {
        return waitLimits.length == 0 && !lanes.ready.isSorted();
    }

    /** Judges a task that somebody puts straight into the queue. */
    Verdict judgeByQueueAlone(int capacity) {
        knownRoom = 0;
        followers.allowNone();
        return lanes.held() + queue.size() < capacity ? Verdict.ADMITTED : Verdict.FULL;
    }

    private Verdict countAndJudge(boolean isHeld, Tenant<Standing<LaneTask>> tenant) {
        followers.allowNone();
        long followersAdded = followers.added();
        countedCapacity = queue.capacity();
        int maximum = sizing.limits().maximum();
        // A resize may be lowering one of the two while it raises the other.
        long capacity = Math.max(countedCapacity, queue.capacity());
        long held = lanes.held();
        long runnable = sizing.unfinishedTasks();
        knownRoom = countedCapacity - held - runnable;
        if (knownRoom > 1 && mayAllowFollowers()) {
            followers.allow(followersAdded, knownRoom / 2);
            knownRoom -= knownRoom / 2;
        }
        // A task whose caller has the result is about to pass its key or its tenant's thread on.
        long aboutToStart = Math.min(
                held,
                lanes.order.handOversDue()
                        + Math.max(Math.min(tenant.settled.get(), -tenant.member.spareThreads()), 0));
        held -= aboutToStart;
        runnable += aboutToStart;
        long free =
                capacity - held - (runnable <= maximum ? 0 : Math.min(runnable - maximum, queue.size() + aboutToStart));
        if (!isHeld) {
            free = Math.max(free, 0) + Math.max(maximum - runnable, 0);
        }
        if (free <= 0) {
            return runnable < maximum ? Verdict.FULL_OF_HELD_TASKS : Verdict.FULL;
        }
        int ceiling = sizing.ceiling();
        if (tenant == tenants.nobody || (!isHeld && runnable < ceiling)) {
            return Verdict.ADMITTED;
        }
        return isReservedForOthers(tenant.blockedSubmitters)
                ? Verdict.OVER_SHARE
                : tenants.judge(tenant, held + Math.max(runnable - ceiling, 0), free);
    }

    /** The pool's own workers are exempt, since they are never allowed to block for room. */
    private boolean isReservedForOthers(BlockedSubmitters line) {
        return line.isRoomReserved() && TaskRunner.current(state) == null;
    }

    /** A caller that gets a result and at once submits again must not find its earlier task in the way. */
    private static int tasksAheadIn(@Nullable Key<LaneTask> key) {
        return key == null || key.isEmpty() ? 0 : key.followerCount() + (key.isHolderSettled ? 0 : 1);
    }

    private static long spareThreadsOf(Tenant<?> tenant) {
        return (long) tenant.member.spareThreads() + tenant.settled.get();
    }

    /**
     * Tenants' tasks differ in length, so once there are tenants the forecast goes by each one's own. While one task of a key
     * or a limited tenant runs, the pool as a whole has time for several.
     */
    private WaitLimit.Outlook outlookOf(LaneTask task, @Nullable Key<LaneTask> key, Tenant<Standing<LaneTask>> tenant) {
        long runNanos = tenants.hasAny() ? tenant.member.expectedNanos() : 0;
        long ahead = Math.max(sizing.tasksAhead(), 0);
        if (ahead > 0) {
            long overtaking = order().tasksAhead(tenant.member, task.route.priority(), runNanos) + 1;
            ahead = runNanos > 0 ? overtaking : Math.min(ahead, overtaking);
        }
        long ceiling = sizing.ceiling();
        long spare = spareThreadsOf(tenant);
        if (spare <= 0) {
            ahead = Math.max(ahead, (1 - spare) * Math.max(ceiling / tenant.share.maxThreads(), 1));
        }
        return new WaitLimit.Outlook(ahead + tasksAheadIn(key) * ceiling, runNanos, longestWait(task, key, tenant));
    }

    private long longestWait(LaneTask task, @Nullable Key<LaneTask> key, Tenant<Standing<LaneTask>> tenant) {
        long now = Parker.system.nanoTime();
        LaneTask follower = key == null ? null : key.firstFollower();
        return Math.max(
                order().longestWait(tenant.member, task.route.priority(), now),
                follower == null ? 0 : now - follower.since);
    }

    private FairQueue<Standing<LaneTask>> order() {
        return lanes.ready.sorted.order;
    }
}
