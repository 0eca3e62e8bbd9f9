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
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks of a pool that has lanes, and the hand-over from each task of a key to the next.
 *
 * <p>A waiting task is either a follower of its {@link Key}, or among the {@link ReadyTasks}. It only moves from the first
 * to the second, and does so under the key's lock. So a thread that looks for it in that order cannot miss it, and the one
 * that takes it out decides its fate. A key's lock is taken before the lanes' lock.
 *
 * <p>No task of a key is accepted, or released to run, after one before it has been handed back by a shutdown. The judge
 * reads the run state under the key's lock, and a shutdown sets the state, then takes all the followers, and only then the
 * ready tasks.
 */
final class LaneQueue implements LaneTask.Keeper {
    /** Decides on a new task. It is called under the lanes' lock, and under the key's if there is one. */
    interface Judge {
        Verdict judge(LaneTask task, @Nullable Key<LaneTask> key);
    }

    final ReadyTasks ready;

    private final KeyTable<LaneTask> keys = new KeyTable<>();
    private final SegmentQueue<Runnable> queue;
    private final PoolState state;
    private final WorkerSet workers;
    private final Lifecycle lifecycle;
    private final SideLines sideLines;

    // Two counts that only grow, so that submitters and workers do not write to one word.
    private final PaddedLong followersAdded = new PaddedLong();
    private final AtomicLong followersGone = new AtomicLong();

    private final AtomicInteger handOversDue = new AtomicInteger();

    // Guarded by the lanes' lock.
    private final PaddedLong admitted = new PaddedLong();
    private final Sampler sampler = new Sampler(Parker.system.nanoTime());
    private long nextSample;

    LaneQueue(
            SegmentQueue<Runnable> queue,
            PoolState state,
            WorkerSet workers,
            Lifecycle lifecycle,
            LaneSettings settings,
            SideLines sideLines) {
        this.queue = queue;
        this.state = state;
        this.workers = workers;
        this.lifecycle = lifecycle;
        this.sideLines = sideLines;
        ready = new ReadyTasks(queue, settings, sideLines);
    }

    /** Adds the task if the judge agrees, and wakes a worker for it. If this throws, the task was not added. */
    Verdict offer(LaneTask task, Judge judge) {
        if (task.route.needsSorting() && !ready.isSorted()) {
            startSorting();
        }
        Verdict verdict;
        Object keyValue = task.keyValue;
        if (keyValue == null) {
            verdict = add(task, null, judge);
        } else {
            Key<LaneTask> key = keys.lock(keyValue);
            try {
                verdict = add(task, key, judge);
            } finally {
                keys.unlock(key);
            }
        }
        if (verdict == Verdict.ADMITTED && !task.wasFollower) {
            queue.wakeConsumer();
        }
        return verdict;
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

    private Verdict add(LaneTask task, @Nullable Key<LaneTask> key, Judge judge) {
        boolean isFollower = key != null && key.holder != null;
        var followers = key != null && isFollower ? key.followers() : null;
        ready.lock.lock();
        try {
            Verdict verdict = judge.judge(task, key);
            if (verdict != Verdict.ADMITTED) {
                return verdict;
            }
            task.key = key;
            task.wasFollower = isFollower;
            number(task);
            ready.add(task, isFollower);
            if (isFollower) {
                // Release pairs with the acquire in held. Unlocking orders it before the reads that follow.
                followersAdded.setRelease(followersAdded.getOpaque() + 1);
            }
        } finally {
            ready.lock.unlock();
        }
        if (key != null && followers != null) {
            followers.addLast(task);
            noteIfHandOverIsDue(key);
        } else if (key != null) {
            key.holder = task;
        }
        return Verdict.ADMITTED;
    }

    /** Sorting needs the time of every task. Otherwise only a sample are timed, since the clock is slow to read. */
    private void number(LaneTask task) {
        // Opaque, and pairs with nothing: the lock guards it.
        long sequence = admitted.getOpaque() + 1;
        admitted.setOpaque(sequence);
        task.sequence = sequence;
        if (ready.isSorted()) {
            task.since = Parker.system.nanoTime();
            task.sampleWeight = 1;
        } else if (sequence >= nextSample && !task.isPlain) {
            task.since = Parker.system.nanoTime();
            task.sampleWeight = 1 << sampler.shift();
            sampler.sampled(task.since);
            int stride = 1 << sampler.shift();
            nextSample =
                    sequence + (stride == 1 ? 1 : ThreadLocalRandom.current().nextInt(1, 2 * stride));
        }
    }

    /** Returns what a worker is to run for an element that it has taken from the pool's queue, or null for nothing. */
    @Nullable
    Runnable forWorker(Runnable element) {
        if (element == ReadyTasks.TICKET) {
            LaneTask task = ready.redeemTicket();
            return task == null ? null : start(task, true);
        }
        LaneTask task = LaneTask.in(element);
        return task == null ? element : start(task, true);
    }

    /** Returns what a worker is to run before it looks in the pool's queue, which is nothing unless memory has run out. */
    @Nullable
    Runnable takeUnqueued() {
        LaneTask task = ready.hasUnqueued() ? ready.takeUnqueued() : null;
        return task == null ? null : start(task, true);
    }

    /** Takes a ready task out of turn, and returns what to run, or null if it is not ready. */
    @Nullable
    Runnable takeToRun(LaneTask task) {
        return ready.remove(task, true) ? start(task, false) : null;
    }

    private Runnable start(LaneTask task, boolean byWorker) {
        if (task.sampleWeight > 0) {
            queue.arrivalTimes().record(Parker.system.nanoTime() - task.since, task.sampleWeight);
        }
        signalRoom(task);
        return task.taken(this, byWorker);
    }

    private void signalRoom(LaneTask task) {
        sideLines.signal(task.standing == null ? null : task.standing.tenant);
    }

    @Override
    public void settled(LaneTask task) {
        if (task.standing != null && task.standing.tenant.hasThreadLimit()) {
            task.standing.tenant.settled.incrementAndGet();
        }
        Key<LaneTask> key = task.key;
        if (key != null) {
            key.lock();
            noteIfHandOverIsDue(key);
            key.unlock();
        }
    }

    private void noteIfHandOverIsDue(Key<LaneTask> key) {
        if (!key.isHandOverDue && key.holder != null && key.holder.isSettled && key.followerCount() > 0) {
            key.isHandOverDue = true;
            handOversDue.incrementAndGet();
        }
    }

    private void forgetHandOver(Key<LaneTask> key) {
        if (key.isHandOverDue) {
            key.isHandOverDue = false;
            handOversDue.decrementAndGet();
        }
    }

    /** Returns how many followers wait only for a task whose caller already has the result. */
    int handOversDue() {
        return handOversDue.get();
    }

    /**
     * A worker that releases one task and goes on to take one leaves no more work than it found, so it wakes nobody. If it
     * retires instead, closing its taker does. The pool counts this worker as busy until after this, so no
     * submitter has relied on it, and the pool need not grow either.
     */
    @Override
    public void finished(LaneTask task, boolean workerGoesOn) {
        int released = ready.finish(task) + passOnKey(task);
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

    /** Returns how many tasks this has made ready for workers, unannounced. */
    private int passOnKey(LaneTask holder) {
        Key<LaneTask> key = holder.key;
        if (key == null) {
            return 0;
        }
        key.lock();
        try {
            forgetHandOver(key);
            LaneTask next = state.isStopped() ? null : key.firstFollower();
            key.holder = next;
            if (next == null) {
                return 0;
            }
            key.followers().remove(next);
            int released = ready.release(next);
            // After the release, so that the task is never missing from both counts.
            followersGone.incrementAndGet();
            return released;
        } finally {
            keys.unlock(key);
        }
    }

    /** Takes a task out so that it never runs, and tells whether it was still waiting. */
    boolean remove(LaneTask task) {
        StackRoom.require();
        if (removeFollower(task)) {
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
        if (passOnKey(task) > 0) {
            announce();
        }
        signalRoom(task);
    }

    private boolean removeFollower(LaneTask task) {
        Key<LaneTask> key = task.key;
        if (key == null) {
            return false;
        }
        key.lock();
        try {
            boolean isFollower = key.isFollower(task);
            if (isFollower) {
                dropFollower(task, key);
            }
            return isFollower;
        } finally {
            keys.unlock(key);
        }
    }

    private void dropFollower(LaneTask task, Key<LaneTask> key) {
        key.followers().remove(task);
        if (key.followerCount() == 0) {
            forgetHandOver(key);
        }
        ready.dropFollower(task);
        followersGone.incrementAndGet();
    }

    /** Moves every waiting task to the list, as its wrapper if it has one. The list must have room for them. */
    void drainTo(List<Runnable> entries) {
        for (Key<LaneTask> key : keys.all()) {
            key.lock();
            try {
                for (LaneTask task = key.firstFollower(); task != null; task = key.firstFollower()) {
                    entries.add(task.wrapper);
                    dropFollower(task, key);
                }
            } finally {
                keys.unlock(key);
            }
        }
        int followers = entries.size();
        try {
            ready.drainTo(entries);
        } finally {
            for (int index = followers; index < entries.size(); index++) {
                LaneTask task = LaneTask.in(entries.get(index));
                if (task != null) {
                    removed(task);
                }
            }
        }
    }

    /** Returns the first follower of some key. */
    @Nullable
    LaneTask anyFollower() {
        for (Key<LaneTask> key : keys.all()) {
            key.lock();
            LaneTask task = key.firstFollower();
            key.unlock();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    /** Adds the followers of all keys to the list. */
    void listFollowers(List<LaneTask> tasks) {
        for (Key<LaneTask> key : keys.all()) {
            key.lock();
            try {
                for (LaneTask task = key.firstFollower(); task != null; task = task.next()) {
                    tasks.add(task);
                }
            } finally {
                key.unlock();
            }
        }
    }

    /** Returns the holder of the task's key if the task is a follower, which may be null in a stopped pool. Otherwise the task. */
    @Nullable
    LaneTask holderFor(LaneTask task) {
        Key<LaneTask> key = task.key;
        if (key == null) {
            return task;
        }
        key.lock();
        try {
            return key.isFollower(task) ? key.holder : task;
        } finally {
            key.unlock();
        }
    }

    /**
     * Returns how many tasks wait for a key or a tenant, and so are not in the pool's queue. A task moves into that queue
     * before it leaves this count, so a caller that reads this first does not miss it.
     */
    long held() {
        long gone = followersGone.get();
        // Acquire pairs with the release in add.
        return followersAdded.getAcquire() - gone + ready.outsideQueue();
    }
}
