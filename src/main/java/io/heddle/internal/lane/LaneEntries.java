package io.heddle.internal.lane;

import io.heddle.internal.deadline.DeadlineTask;
import io.heddle.internal.deadline.QueuedDeadlines;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sync.Parker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds and removes the waiting tasks of a pool that has lanes, for those who know them only as entries of one queue:
 * {@code getQueue}, {@code remove}, a shutdown, and the threads that watch for deadlines and deadlocks.
 */
final class LaneEntries implements QueuedDeadlines {
    private final LaneQueue lanes;
    private final SegmentQueue<Runnable> queue;

    LaneEntries(LaneQueue lanes, SegmentQueue<Runnable> queue) {
        this.lanes = lanes;
        this.queue = queue;
    }

    /** Returns the entries in the order of their admission. A task that is on the move is there once. */
    List<Runnable> snapshot() {
        List<Runnable> entries = wrappers();
        entries.replaceAll(LaneEntries::entryFor);
        return entries;
    }

    /** Like {@link #snapshot}, but with each {@link LaneTask} itself, which {@link #withdraw} needs no search for. */
    List<Runnable> wrappers() {
        List<LaneTask> tasks = new ArrayList<>();
        lanes.order.listFollowers(tasks);
        List<Runnable> entries = new ArrayList<>();
        for (Runnable element : queue) {
            LaneTask task = LaneTask.in(element);
            if (task != null) {
                tasks.add(task);
            } else if (element != ReadyTasks.TICKET) {
                entries.add(element);
            }
        }
        LaneTask unused = lanes.ready.find(task -> !tasks.add(task));
        tasks.stream().distinct().sorted(LaneEntries::byAdmission).forEachOrdered(entries::add);
        return entries;
    }

    private static int byAdmission(Runnable one, Runnable other) {
        return Long.compare(sequenceOf(one), sequenceOf(other));
    }

    /** Plain tasks that were never sorted have no number, and come before the lanes' tasks. */
    private static long sequenceOf(Runnable wrapper) {
        LaneTask task = LaneTask.in(wrapper);
        return task == null ? 0 : task.sequence;
    }

    static Runnable entryFor(Runnable wrapper) {
        LaneTask task = LaneTask.in(wrapper);
        return task == null ? wrapper : task.entry();
    }

    @Nullable
    Runnable peek() {
        Runnable first = queue.peek();
        if (first != null && first != ReadyTasks.TICKET) {
            return first;
        }
        LaneTask task = lanes.ready.first();
        task = task != null ? task : lanes.ready.find(unqueued -> true);
        task = task != null ? task : lanes.order.anyFollower();
        return task == null ? null : task.entry();
    }

    /** Takes this very entry out. */
    boolean withdraw(Runnable entry) {
        LaneTask task = LaneTask.in(entry);
        if (task != null) {
            return lanes.remove(task);
        }
        if (queue.withdraw(entry)) {
            return true;
        }
        // One object may have been submitted many times.
        for (task = sortedTaskOf(entry); task != null; task = sortedTaskOf(entry)) {
            if (lanes.remove(task)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable LaneTask sortedTaskOf(Runnable plainEntry) {
        return lanes.ready.find(task -> task.isPlain && task.body() == plainEntry);
    }

    @Nullable
    Runnable takeToRun(Runnable entry) {
        LaneTask task = LaneTask.in(entry);
        if (task == null && queue.withdraw(entry)) {
            return entry;
        }
        task = task != null ? task : sortedTaskOf(entry);
        return task == null ? null : lanes.takeToRun(task);
    }

    @Nullable
    Runnable firstToRunFor(Runnable entry) {
        LaneTask task = LaneTask.in(entry);
        if (task == null) {
            return entry;
        }
        LaneTask holder = lanes.order.holderFor(task);
        return holder == null || holder.thread != null ? null : holder;
    }

    /** Removes the entries that pass the test, the newest first, so that no follower is released only to be removed. */
    boolean removeIf(Predicate<? super Runnable> test) {
        boolean removed = queue.removeIf(
                element -> element != ReadyTasks.TICKET && LaneTask.in(element) == null && test.test(element));
        List<Runnable> wrappers = wrappers();
        for (int index = wrappers.size() - 1; index >= 0; index--) {
            LaneTask task = LaneTask.in(wrappers.get(index));
            removed |= task != null && test.test(task.entry()) && lanes.remove(task);
        }
        return removed;
    }

    /** Finishes the removal of an element that somebody other than a worker took from the pool's queue. */
    @Nullable
    Runnable handOut(Runnable element) {
        if (element == ReadyTasks.TICKET) {
            lanes.ready.replaceTicket();
            lanes.wakeWorker();
            LaneTask first = lanes.ready.first();
            return first != null && lanes.remove(first) ? first.entry() : null;
        }
        LaneTask task = LaneTask.in(element);
        if (task != null) {
            lanes.removed(task);
        }
        return element;
    }

    /** Takes out the oldest task of the lowest priority, if it has no key or tenant and is no more urgent than the new one. */
    @Nullable
    Runnable pollToDiscard(Runnable newEntry) {
        if (!lanes.ready.isSorted()) {
            return queue.withdrawFirstIf(LaneEntries::isUnsortedAndUnkeyed, any -> true);
        }
        LaneTask newTask = LaneTask.in(newEntry);
        int priority = newTask == null ? 0 : newTask.route.priority();
        while (true) {
            LaneTask task = lanes.ready.leastUrgent();
            if (task == null || task.route.priority() > priority) {
                return null;
            }
            if (lanes.remove(task)) {
                return task.entry();
            }
        }
    }

    private static boolean isUnsortedAndUnkeyed(Runnable element) {
        LaneTask task = LaneTask.in(element);
        return element != ReadyTasks.TICKET && (task == null || task.key == null);
    }

    /** Moves every entry to an empty list, in the order of their admission. */
    void drainTo(List<Runnable> entries) {
        try {
            lanes.drainTo(entries);
            entries.sort(LaneEntries::byAdmission);
        } finally {
            for (int index = 0; index < entries.size(); index++) {
                entries.set(index, entryFor(entries.get(index)));
            }
        }
    }

    @Override
    public @Nullable DeadlineTask withdrawExpired(long now) {
        while (true) {
            LaneTask task = lanes.ready.firstDue();
            if (task == null || deadlineOf(task).timeLeft(now) > 0) {
                return null;
            }
            if (lanes.remove(task)) {
                return deadlineOf(task);
            }
        }
    }

    @Override
    public long nanosUntilNext(long now) {
        LaneTask task = lanes.ready.firstDue();
        return task == null ? Parker.FOREVER : deadlineOf(task).timeLeft(now);
    }

    private static DeadlineTask deadlineOf(LaneTask task) {
        return Objects.requireNonNull(DeadlineTask.in(task.body()));
    }
}
