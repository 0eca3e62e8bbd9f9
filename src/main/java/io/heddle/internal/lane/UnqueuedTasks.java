package io.heddle.internal.lane;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks whose turn came when there was no memory to queue them. This list needs none. Workers empty it before they take
 * anything else, so it stays short. The lanes' lock guards it.
 */
final class UnqueuedTasks {
    private @Nullable LaneTask first;
    private int size;

    @Nullable
    LaneTask first() {
        return first;
    }

    int size() {
        return size;
    }

    void add(LaneTask task) {
        LaneTask last = before(null);
        if (last == null) {
            first = task;
        } else {
            last.nextUnqueued = task;
        }
        size++;
    }

    /** Tells whether the task was here. */
    boolean remove(LaneTask task) {
        LaneTask before = before(task);
        if (before != null) {
            before.nextUnqueued = task.nextUnqueued;
        } else if (task == first) {
            first = task.nextUnqueued;
        } else {
            return false;
        }
        task.nextUnqueued = null;
        size--;
        return true;
    }

    private @Nullable LaneTask before(@Nullable LaneTask wanted) {
        LaneTask task = first;
        while (task != null && task.nextUnqueued != wanted) {
            task = task.nextUnqueued;
        }
        return task;
    }

    @Nullable
    LaneTask find(Predicate<LaneTask> test) {
        LaneTask task = first;
        while (task != null && !test.test(task)) {
            task = task.nextUnqueued;
        }
        return task;
    }
}
