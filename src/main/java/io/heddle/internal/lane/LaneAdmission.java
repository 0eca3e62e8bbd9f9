package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.sizing.GrowFirstAdmission;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Text;
import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;

/** Admits every task of a pool that has lanes, whether it came through one or not. The pool grows as it does without. */
final class LaneAdmission implements Admission {
    private final LaneQueue lanes;
    private final LaneCapacity capacity;
    private final GrowFirstAdmission growth;
    private final GrowFirstSizing sizing;
    private final Backlog backlog;
    private final DeadlinePatrol deadlines;
    private final SideLines sideLines;
    private final LaneRejections rejections;

    LaneAdmission(
            LaneQueue lanes,
            LaneCapacity capacity,
            GrowFirstAdmission growth,
            GrowFirstSizing sizing,
            Backlog backlog,
            DeadlinePatrol deadlines,
            SideLines sideLines,
            LaneRejections rejections) {
        this.lanes = lanes;
        this.capacity = capacity;
        this.growth = growth;
        this.sizing = sizing;
        this.backlog = backlog;
        this.deadlines = deadlines;
        this.sideLines = sideLines;
        this.rejections = rejections;
    }

    private static @Nullable String tenantOf(Runnable entry) {
        return entry instanceof LaneTask task ? task.route.tenant() : null;
    }

    /** Somebody may take a lane's entry from the queue and submit it again. That makes a new task with the same options. */
    private static LaneTask newTaskFor(Runnable entry) {
        if (!(entry instanceof LaneTask task)) {
            return new LaneTask(entry, true, null, Route.PLAIN);
        }
        return task.sequence == 0 ? task : new LaneTask(task.body(), task.isPlain, task.keyValue, task.route);
    }

    @Override
    public Verdict tryAdmit(Runnable entry) {
        LaneTask task = newTaskFor(entry);
        Verdict verdict = lanes.offer(task, capacity);
        if (verdict == Verdict.FULL && sizing.countTasksThatAreDone()) {
            verdict = lanes.offer(task, capacity);
        }
        if (verdict != Verdict.ADMITTED) {
            return growth.refuse(verdict);
        }
        verdict = task.wasFollower ? backlog.confirm(task.entry(), 1) : growth.confirm(task.entry());
        if (verdict == Verdict.ADMITTED) {
            accepted(task);
        }
        return verdict;
    }

    /** Adds an entry that somebody puts straight into the queue, if that holds fewer than so many. It starts no worker. */
    boolean offer(Runnable entry, int limit) {
        LaneTask task = newTaskFor(entry);
        boolean isAdded = lanes.offer(task, (added, key) -> capacity.judgeByQueueAlone(limit)) == Verdict.ADMITTED;
        if (isAdded) {
            accepted(task);
        }
        return isAdded;
    }

    private void accepted(LaneTask task) {
        rejections.accepted(task);
        if (!task.isPlain && DeadlineTask.in(task.body()) != null) {
            deadlines.taskQueued(task.body());
        }
    }

    @Override
    public void adjustTo(Limits before, Limits after) {
        growth.adjustTo(before, after);
    }

    @Override
    public String reasonFor(Runnable entry, Verdict refusal) {
        String tenant = "its tenant " + Text.quote(String.valueOf(tenantOf(entry)));
        return switch (refusal) {
            case OVER_SHARE -> "it is nearly full, and " + tenant + " has more than its share of the queue";
            case TENANT_FULL -> tenant + " has as many tasks waiting as its maxQueued allows";
            case FULL_OF_HELD_TASKS -> "it is full of tasks that wait for their keys or tenants, as this one would";
            default -> growth.reasonFor(entry, refusal);
        };
    }

    @Override
    public long patienceFor(Runnable entry) {
        Runnable body = entry instanceof LaneTask task ? task.body() : entry;
        DeadlineTask deadline = DeadlineTask.in(body);
        long left = deadline == null ? Parker.FOREVER : Math.max(deadline.timeLeft(Parker.system.nanoTime()), 0);
        return Math.min(growth.patienceFor(body), left);
    }

    @Override
    public @Nullable BlockedSubmitters sideLineFor(Runnable entry, Verdict refusal) {
        if (refusal == Verdict.FULL || refusal == Verdict.SHUT_DOWN || refusal == Verdict.NO_THREAD) {
            return null;
        }
        String name = tenantOf(entry);
        Tenant<?> tenant = name == null ? null : lanes.ready.sorted.tenants.find(name);
        return tenant != null
                ? tenant.blockedSubmitters
                : refusal == Verdict.FULL_OF_HELD_TASKS ? sideLines.behindKeys : sideLines.tooLate;
    }

    @Override
    public RejectedExecutionHandler handlerFor(Runnable entry, RejectedExecutionHandler poolHandler) {
        LaneTask task = LaneTask.in(entry);
        return task == null ? poolHandler : rejections.handlerFor(task, poolHandler);
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // It is under the lock.
    public void countRejection(Runnable entry) {
        String name = tenantOf(entry);
        if (name != null) {
            lanes.ready.lock.lock();
            try {
                lanes.ready.sorted.tenants.get(name).rejected++;
            } finally {
                lanes.ready.lock.unlock();
            }
        }
    }
}
