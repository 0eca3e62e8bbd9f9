package io.heddle.internal.lane;

import io.heddle.internal.engine.PoolState;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait for their keys, and the hand-over from each task of a key to the next.
 *
 * <p>A follower leaves its {@link Key} when somebody claims it: to run it next, to drop it, or to move it to the {@link
 * ReadyTasks}. That move happens under the key's lock, so a thread that looks in the key first and among the ready tasks
 * second cannot miss it. A key's lock is taken before the lanes' lock.
 *
 * <p>No task of a key runs after one before it has been handed back by a shutdown. Submitters read the run state under the
 * key's lock. A shutdown sets the state, then takes each key's followers from the back, and only then the ready tasks.
 */
final class KeyOrder {
    final KeyTable<LaneTask> keys = new KeyTable<>();
    final FollowerCount followers;

    private final ReadyTasks ready;
    private final PoolState state;
    private final AtomicInteger handOversDue = new AtomicInteger();

    KeyOrder(FollowerCount followers, ReadyTasks ready, PoolState state) {
        this.followers = followers;
        this.ready = ready;
        this.state = state;
    }

    /** The caller holds the key's lock, and has admitted and counted the task. */
    void add(LaneTask task, Key<LaneTask> key) {
        key.add(task);
        if (key.isHolderSettled) {
            updateHandOver(key);
        }
    }

    void holderSettled(Key<LaneTask> key) {
        key.lock();
        key.isHolderSettled = true;
        updateHandOver(key);
        key.unlock();
    }

    private void updateHandOver(Key<LaneTask> key) {
        boolean isDue = key.isHolderSettled && key.followerCount() > 0;
        if (isDue != key.isHandOverDue) {
            key.isHandOverDue = isDue;
            handOversDue.addAndGet(isDue ? 1 : -1);
        }
    }

    /** Returns how many followers wait only for a task whose caller already has the result. */
    int handOversDue() {
        return handOversDue.get();
    }

    /** Call this when a holder has ended or been removed. It returns how many tasks it has made ready, unannounced. */
    int passOn(LaneTask holder) {
        Key<LaneTask> key = holder.key;
        if (key == null) {
            return 0;
        }
        key.lock();
        try {
            LaneTask next = key.removeHolder(!state.isStopped());
            updateHandOver(key);
            if (next == null) {
                return 0;
            }
            int released = ready.release(next);
            // After the release, so that the task is never missing from both counts.
            followers.remove();
            return released;
        } finally {
            keys.unlock(key);
        }
    }

    /** Takes the task out if it is a follower, and tells whether it was. */
    boolean removeFollower(LaneTask task) {
        Key<LaneTask> key = task.key;
        if (key == null) {
            return false;
        }
        key.lock();
        try {
            boolean isRemoved = key.removeFollower(task);
            if (isRemoved) {
                forget(task, key);
            }
            return isRemoved;
        } finally {
            keys.unlock(key);
        }
    }

    private void forget(LaneTask follower, Key<LaneTask> key) {
        updateHandOver(key);
        ready.dropFollower(follower);
        followers.remove();
    }

    /** Moves every follower to the list, which must have room for them. */
    void drainTo(List<Runnable> entries) {
        for (Key<LaneTask> key : keys.all()) {
            key.lock();
            try {
                drain(key, entries);
            } finally {
                keys.unlock(key);
            }
        }
    }

    /** A task is in the list before it is claimed, since the list may have to grow after all. */
    private void drain(Key<LaneTask> key, List<Runnable> entries) {
        int start = entries.size();
        for (LaneTask task = key.lastFollower(); task != null; task = key.lastFollower()) {
            entries.add(task);
            if (key.removeFollower(task)) {
                forget(task, key);
            } else {
                entries.remove(entries.size() - 1);
            }
        }
        for (int front = start, back = entries.size() - 1; front < back; front++, back--) {
            entries.set(front, entries.set(back, entries.get(front)));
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
                for (LaneTask task = key.firstFollower(); task != null; task = task.next) {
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
            return task.isWaiting() ? key.holder() : task;
        } finally {
            key.unlock();
        }
    }
}
