package io.heddle.internal.lane;

import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.measure.Sampler;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.StackRoom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of a pool that has lanes. Each is either a follower in the {@link KeyOrder}, or among the {@link
 * ReadyTasks}. It only moves from the first to the second, and the thread that takes it out decides its fate.
 */
final class LaneQueue implements LaneTask.Keeper {
    /** Decides on a new task. It is called under the lock of the task's key, if there is one. */
    interface Judge {
        /** It is called under the lanes' lock too. */
        Verdict judge(LaneTask task, @Nullable Key<LaneTask> key);

        /** Tells whether only the limit of the {@link FollowerCount} could be in a follower's way. */
        default boolean leavesFollowersToTheirCount() {
            return false;
        }
    }

    final ReadyTasks ready;
    final KeyOrder order;
    final PoolState state;

    private final SegmentQueue<Runnable> queue;

    private final WorkerSet workers;
    private final Lifecycle lifecycle;
    private final SideLines sideLines;

    /** Counts the tasks that were not followers when they came. Written under the lanes' lock. */
    private final PaddedLong othersAdded = new PaddedLong();

    // Submitters race for these, which only moves a sample.
    private final Sampler sampler = new Sampler(Parker.system.nanoTime());
    private volatile long nextSample;

    LaneQueue(
            SegmentQueue<Runnable> queue,
            PoolState state,
            WorkerSet workers,
            Lifecycle lifecycle,
            FollowerCount followers,
            LaneSettings settings,
            SideLines sideLines) {
        this.queue = queue;
        this.state = state;
        this.workers = workers;
        this.lifecycle = lifecycle;
        this.sideLines = sideLines;
        ready = new ReadyTasks(queue, settings, sideLines);
        order = new KeyOrder(followers, ready, state);
    }

    /** Adds the task if the judge agrees, and wakes a worker for it. If this throws, the task was not added. */
    Verdict offer(LaneTask task, Judge judge) {
        if (task.route.needsSorting() && !ready.isSorted()) {
            startSorting();
        }
        Object keyValue = task.keyValue;
        Verdict verdict = keyValue == null ? admit(task, null, judge) : offerInOrder(task, keyValue, judge);
        if (verdict == Verdict.ADMITTED && !task.wasFollower) {
            queue.wakeConsumer();
        }
        return verdict;
    }

    private Verdict offerInOrder(LaneTask task, Object keyValue, Judge judge) {
        Key<LaneTask> key = order.keys.lock(keyValue);
        try {
            Verdict verdict = !key.isEmpty() && admitsFollowerQuickly(task, key, judge)
                    ? Verdict.ADMITTED
                    : admit(task, key, judge);
            if (verdict == Verdict.ADMITTED) {
                order.add(task, key);
            }
            return verdict;
        } finally {
            order.keys.unlock(key);
        }
    }

    /** If the sorting begins meanwhile, the follower is sorted when its turn comes. */
    private boolean admitsFollowerQuickly(LaneTask task, Key<LaneTask> key, Judge judge) {
        long added = !ready.isSorted() && judge.leavesFollowersToTheirCount()
                ? order.followers.tryAdd()
                : FollowerCount.REFUSED;
        if (added == FollowerCount.REFUSED) {
            return false;
        }
        task.key = key;
        task.wasFollower = true;
        number(task, added + othersAdded.get());
        return true;
    }

    private Verdict admit(LaneTask task, @Nullable Key<LaneTask> key, Judge judge) {
        boolean isFollower = key != null && !key.isEmpty();
        ready.lock.lock();
        try {
            Verdict verdict = judge.judge(task, key);
            if (verdict != Verdict.ADMITTED) {
                return verdict;
            }
            task.key = key;
            task.wasFollower = isFollower;
            number(task, order.followers.added() + othersAdded.get() + 1);
            ready.add(task, isFollower);
            if (isFollower) {
                order.followers.add();
            } else {
                // Opaque, and pairs with nothing: it only has to be seen by submissions that come after this one
                // anyway.
                othersAdded.setOpaque(othersAdded.get() + 1);
            }
            return Verdict.ADMITTED;
        } finally {
            ready.lock.unlock();
        }
    }

    /** Sorting needs the time of every task. Otherwise only a sample are timed, since the clock is slow to read. */
    private void number(LaneTask task, long sequence) {
        task.sequence = sequence;
        if (ready.isSorted()) {
            task.since = Parker.system.nanoTime();
            task.sampleWeight = 1;
        } else if (sequence >= nextSample && !task.isPlain) {
            task.since = Parker.system.nanoTime();
            task.sampleWeight = 1 << sampler.shift();
            sampler.sampled(task.since);
            nextSample = sequence + Sampler.gapFor(1 << sampler.shift());
        }
    }

    void startSorting() {
        ready.lock.lock();
        try {
            if (!ready.isSorted() && state.isRunning()) {
                ready.startSorting();
            }
        } finally {
            ready.lock.unlock();
            announce();
        }
    }

    /** The entry has been accepted, so if there is no memory to sort it, it just stays where it is. */
    void sortLate(Runnable entry) {
        ready.lock.lock();
        try {
            if (ready.isSorted()) {
                ready.sortLate(entry);
            }
        } catch (OutOfMemoryError heapIsFull) {
            // It runs when a worker reaches it.
        } finally {
            ready.lock.unlock();
            announce();
        }
    }

    /** Returns what a worker is to run for an element that it has taken from the pool's queue, or null for nothing. */
    @Nullable
    Runnable forWorker(Runnable element, LaneTask.Keeper worker) {
        if (element == ReadyTasks.TICKET) {
            return start(ready.redeemTicket(), worker);
        }
        return element instanceof LaneTask task ? start(task, worker) : element;
    }

    /** Returns what a worker is to run before it looks in the pool's queue, which is nothing unless memory has run out. */
    @Nullable
    Runnable takeUnqueued(LaneTask.Keeper worker) {
        return ready.hasUnqueued() ? start(ready.takeUnqueued(), worker) : null;
    }

    /** Takes a ready task out of turn, and returns what to run, or null if it is not ready. */
    @Nullable
    Runnable takeToRun(LaneTask task) {
        return ready.remove(task, true) ? start(task, this) : null;
    }

    /** Call this for a task that has been taken out to run. It returns that task. */
    @Nullable
    LaneTask start(@Nullable LaneTask task, LaneTask.Keeper taker) {
        if (task != null) {
            if (task.sampleWeight > 0) {
                queue.arrivalTimes().record(Parker.system.nanoTime() - task.since, task.sampleWeight);
            }
            signalRoom(task);
            task.taken(taker);
        }
        return task;
    }

    /** Tells whether no task is more urgent than another, and tasks may still start. */
    boolean runsInArrivalOrder() {
        return !ready.isSorted() && !state.isStopped();
    }

    private void signalRoom(LaneTask task) {
        sideLines.signal(task.standing == null ? null : task.standing.tenant);
    }

    @Override
    public void settled(LaneTask task) {
        if (task.standing != null && task.standing.tenant.hasThreadLimit()) {
            task.standing.tenant.settled.incrementAndGet();
        }
        if (task.key != null) {
            order.holderSettled(task.key);
        }
    }

    @Override
    public void finished(LaneTask task, boolean returned) {
        finish(task, false);
    }

    /**
     * A worker that releases one task and goes on to take one leaves no more work than it found, so it wakes nobody. If it
     * retires instead, closing its taker does. The pool counts this worker as busy until after this, so no
     * submitter has relied on it, and the pool need not grow either.
     */
    void finish(LaneTask task, boolean workerGoesOn) {
        int released = ready.finish(task) + order.passOn(task);
        if (released > 1 || (released == 1 && !workerGoesOn)) {
            announce();
        }
    }

    /** An idle worker looks for an unqueued task after it has become idle, so it either finds one or is interrupted here. */
    void wakeWorker() {
        if (ready.hasUnqueued()) {
            lifecycle.interruptIdle();
        }
        queue.wakeConsumer();
    }

    void announce() {
        wakeWorker();
        workers.ensureForWaitingTaskQuietly();
    }

    /** Takes a task out so that it never runs, and tells whether it was still waiting. */
    boolean remove(LaneTask task) {
        StackRoom.require();
        if (order.removeFollower(task)) {
            signalRoom(task);
            return true;
        }
        if (ready.remove(task, false)) {
            removed(task);
            return true;
        }
        return false;
    }

    /** Lets the next of its key go on after a ready task has been taken out. */
    void removed(LaneTask task) {
        if (order.passOn(task) > 0) {
            announce();
        }
        signalRoom(task);
    }

    /** Moves every waiting task to the list, as a {@link LaneTask} if it has one. The list must have room for them. */
    void drainTo(List<Runnable> entries) {
        order.drainTo(entries);
        int followers = entries.size();
        try {
            ready.drainTo(entries);
        } finally {
            for (int index = followers; index < entries.size(); index++) {
                if (entries.get(index) instanceof LaneTask task) {
                    removed(task);
                }
            }
        }
    }

    /**
     * Returns how many tasks wait for a key or a tenant, and so are not in the pool's queue. A task moves into that queue
     * before it leaves this count, so a caller that reads this first does not miss it.
     */
    long held() {
        return order.followers.get() + ready.outsideQueue();
    }
}
