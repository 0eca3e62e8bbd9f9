package io.heddle.internal.timer;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Periodic timers that found no room for their next run because memory had run out. They are linked in order through a
 * field of their own, so adding one allocates nothing. Finding a place takes linear time, so the {@link PendingTimers}, whose
 * lock guards the list, moves them to its heap once that can grow.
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
    public void remove(ScheduledTask<?> timer) {
        unlink((PeriodicTask) timer);
        timer.store = null;
    }

    /** The heap has room for them all. A timer's store is never null on the way, or a cancellation would miss it. */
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
