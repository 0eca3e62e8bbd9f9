package io.heddle.internal.timer;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Timers in exact order, in a binary heap. The main lock of {@link PendingTimers} guards it.
 *
 * <p>Only {@link #makeRoomFor} and {@link #reserveSlot} can run out of memory, and they then change nothing.
 */
final class TimerHeap implements ScheduledTask.Store {
    static final int LEAST_CAPACITY = 16;

    private @Nullable ScheduledTask<?>[] timers = new ScheduledTask<?>[0];
    private int size;

    /** Slots that are kept free for timers that may have to be put back. */
    private int reserved;

    private int shrinkBelow;

    /** Exact under the lock. Without it the read is plain, pairs with nothing, and gives a recent value. */
    int size() {
        return size;
    }

    @Nullable
    ScheduledTask<?> first() {
        return size == 0 ? null : get(0);
    }

    boolean hasRoomFor(int more) {
        return size + reserved + more <= timers.length;
    }

    void makeRoomFor(int more) {
        if (!hasRoomFor(more)) {
            resize(Math.max(size + reserved + Math.max(more, size / 2), LEAST_CAPACITY));
        }
    }

    int reserved() {
        return reserved;
    }

    void reserveSlot() {
        makeRoomFor(1);
        reserved++;
    }

    void releaseSlot() {
        reserved--;
    }

    /** The caller has made room, or has a slot reserved. */
    void add(ScheduledTask<?> timer) {
        rise(timer, size++);
        timer.store = this;
    }

    @Override
    public boolean remove(ScheduledTask<?> timer) {
        int gap = timer.index;
        ScheduledTask<?> filler = get(--size);
        timers[size] = null;
        if (gap < size) {
            sink(filler, gap);
            if (filler.index == gap) {
                rise(filler, gap);
            }
        }
        timer.store = null;
        if (size + reserved < shrinkBelow) {
            shrink();
        }
        return true;
    }

    private void shrink() {
        try {
            resize(Math.max(2 * shrinkBelow, LEAST_CAPACITY));
        } catch (OutOfMemoryError heapIsFull) {
            // Each attempt costs a full collection, so the next waits until half of the timers have gone.
            shrinkBelow /= 2;
        }
    }

    private void resize(int capacity) {
        timers = Arrays.copyOf(timers, capacity);
        shrinkBelow = capacity > LEAST_CAPACITY ? capacity / 4 : 0;
    }

    @Override
    public boolean seemsEmpty() {
        return size == 0;
    }

    /** Copies the last first, so that removing them in turn needs no comparisons. */
    void copyTo(List<? super ScheduledTask<?>> target) {
        for (int index = size - 1; index >= 0; index--) {
            target.add(get(index));
        }
    }

    private ScheduledTask<?> get(int index) {
        return Objects.requireNonNull(timers[index]);
    }

    private void put(int index, ScheduledTask<?> timer) {
        timers[index] = timer;
        timer.index = index;
    }

    private void rise(ScheduledTask<?> timer, int gap) {
        int place = gap;
        while (place > 0 && timer.isDueBefore(get(parentOf(place)))) {
            put(place, get(parentOf(place)));
            place = parentOf(place);
        }
        put(place, timer);
    }

    private void sink(ScheduledTask<?> timer, int gap) {
        int place = gap;
        while (place < size / 2) {
            int child = 2 * place + 1;
            if (child + 1 < size && get(child + 1).isDueBefore(get(child))) {
                child++;
            }
            if (!get(child).isDueBefore(timer)) {
                break;
            }
            put(place, get(child));
            place = child;
        }
        put(place, timer);
    }

    static int parentOf(int place) {
        return (place - 1) >>> 1;
    }
}
