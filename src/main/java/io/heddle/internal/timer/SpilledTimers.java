package io.heddle.internal.timer;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Periodic timers that could not be requeued because memory had run out. They form a sorted list through a field of
 * their own, so adding one allocates nothing. Inserting takes linear time, so {@link PendingTimers} moves them to its
 * heap as soon as that can grow. Its main lock guards this list.
 */
final class SpilledTimers implements ScheduledTask.Store {
    private @Nullable PeriodicTask first;
    private @Nullable PeriodicTask last;
    private int size;

    /** Exact under the lock. Without it the read is plain, pairs with nothing, and gives a recent value. */
    int size() {
        return size;
    }

    @Nullable
    ScheduledTask<?> first() {
        return first;
    }

    void add(PeriodicTask timer) {
        PeriodicTask before = last;
        if (before != null && timer.isDueBefore(before)) {
            before = null;
            for (PeriodicTask next = first; next != null && next.isDueBefore(timer); next = next.nextSpilled) {
                before = next;
            }
        }
        timer.nextSpilled = before == null ? first : before.nextSpilled;
        link(before, timer);
        if (timer.nextSpilled == null) {
            last = timer;
        }
        size++;
        timer.store = this;
    }

    @Override
    public boolean remove(ScheduledTask<?> timer) {
        unlink((PeriodicTask) timer);
        timer.store = null;
        return true;
    }

    /**
     * The caller has made room in the heap. A timer's store is never null during the move, or a cancellation would miss
     * it.
     */
    void moveTo(TimerHeap heap) {
        for (PeriodicTask timer = first; timer != null; timer = first) {
            unlink(timer);
            heap.add(timer);
        }
    }

    private void unlink(PeriodicTask timer) {
        PeriodicTask before = null;
        for (PeriodicTask next = first; next != timer; next = before.nextSpilled) {
            before = Objects.requireNonNull(next);
        }
        link(before, timer.nextSpilled);
        if (last == timer) {
            last = before;
        }
        timer.nextSpilled = null;
        size--;
    }

    private void link(@Nullable PeriodicTask before, @Nullable PeriodicTask after) {
        if (before == null) {
            first = after;
        } else {
            before.nextSpilled = after;
        }
    }

    @Override
    public boolean seemsEmpty() {
        return size == 0;
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
        for (PeriodicTask timer = first; timer != null; timer = timer.nextSpilled) {
            target.add(timer);
        }
    }
}
