package io.heddle.internal.lane;

import io.heddle.internal.queue.Slot;
import io.heddle.internal.task.LinkedTask;
import org.jspecify.annotations.Nullable;

/**
 * One task in a pool that has lanes. It runs the task, and then tells the queue, so that the next of its key or its
 * tenant can go on.
 *
 * <p>The submitter sets the plain fields before the task is in the queue. From then on they belong to whoever holds the
 * lock of the place that it is in, and last to the one thread that takes it out.
 */
final class LaneTask extends LinkedTask<LaneTask> {
    /** What a task reports to. */
    interface Keeper {
        /** The task's caller is about to get its result. */
        void settled(LaneTask task);
        /** {@code returned} is false if the task has thrown. */
        void finished(LaneTask task, boolean returned);
    }

    // The first three never change. They are not final, since that costs a memory fence on ARM.

    /** Whether the task was given to the pool itself, and not to a lane. */
    boolean isPlain;

    @Nullable
    Object keyValue;

    Route route;
    /** Where it is in the pool's queue, if it has been there. */
    @Nullable
    Slot slot;

    /** Whether to admit it however full the pool is. */
    boolean isExempt;

    @Nullable
    Key<LaneTask> key;

    /** The next of the tasks that there was no memory to queue. */
    @Nullable
    LaneTask nextUnqueued;

    /** Whether it was admitted as a follower of its key. */
    boolean wasFollower;

    SortedTasks.@Nullable Standing<LaneTask> standing;

    /** Its number in the order of admission, or 0 before that. Plain tasks that were queued before sorting began are below 0. */
    long sequence;

    /** When it was admitted. Known only if {@code sampleWeight}, the number of tasks that its wait stands for, is not 0. */
    long since;

    int sampleWeight;

    /** Whether its caller has its result. The task may still be running what depends on that. */
    volatile boolean isSettled;

    /** Other threads read it without a lock. They learn for certain only whether it is they that run the task. */
    @Nullable
    Thread thread;

    /** Null unless the task was taken from the queue to be run. A rejected one may be run too, and is not counted. */
    private @Nullable Keeper keeper;

    /** {@code body} is what the pool would have queued without lanes. */
    LaneTask(Runnable body, boolean isPlain, @Nullable Object keyValue, Route route) {
        super(body);
        this.isPlain = isPlain;
        this.keyValue = keyValue;
        this.route = route;
    }

    /** Returns null for an entry that has not come through a lane. */
    static @Nullable LaneTask in(@Nullable Runnable entry) {
        return entry instanceof LaneTask task ? task : null;
    }

    /** Returns what the rest of the pool knows this task as. */
    Runnable entry() {
        return isPlain ? body() : this;
    }

    /** The caller has taken the task out of the queue, and must run it. */
    void taken(Keeper taker) {
        keeper = taker;
    }

    /** Call this on the running task's thread, just before its future completes. */
    void settle() {
        if (keeper != null && thread == Thread.currentThread()) {
            isSettled = true;
            keeper.settled(this);
        }
    }

    @Override
    public void run() {
        Keeper queue = keeper;
        if (queue == null || thread != null) {
            super.run();
            return;
        }
        thread = Thread.currentThread();
        boolean returned = false;
        try {
            super.run();
            returned = true;
        } finally {
            queue.finished(this, returned);
        }
    }
}
