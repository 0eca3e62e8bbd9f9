package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Timers in exact order, in a binary heap. The {@link Timetable}'s lock guards it.
 *
 * <p>Each change first finds where a timer belongs and only then moves anything. So if a decorated task's {@code
 * compareTo} throws, the heap is as it was.
 */
final class TimerHeap implements TimerStore {
    private static final VarHandle SIZE = Handles.field(MethodHandles.lookup(), "size", int.class);
    private static final int LEAST_CAPACITY = 16;

    private final boolean decorated;
    private @Nullable Timer<?>[] timers = new Timer<?>[LEAST_CAPACITY];
    private int size;

    /** Decorated tasks order themselves, and may assume that they meet only their own kind. */
    TimerHeap(boolean decorated) {
        this.decorated = decorated;
    }

    int sizeOpaque() {
        // Opaque, and pairs with nothing: a reader without the lock gets a recent value.
        return (int) SIZE.getOpaque(this);
    }

    int size() {
        return size;
    }

    @Nullable
    Timer<?> first() {
        return size == 0 ? null : get(0);
    }

    void makeRoomFor(int more) {
        if (size + more > timers.length) {
            timers = Arrays.copyOf(timers, size + Math.max(more, size / 2));
        }
    }

    void add(Timer<?> timer) {
        int last = size;
        int target = highestPlace(timer, last);
        makeRoomFor(1);
        size++;
        rise(timer, last, target);
        timer.store = this;
    }

    @Override
    public void remove(Timer<?> timer) {
        int gap = timer.index;
        int last = size - 1;
        if (gap < last) {
            Timer<?> filler = get(last);
            int target = lowestPlace(filler, gap, last);
            if (target > gap) {
                sink(filler, gap, target);
            } else {
                rise(filler, gap, highestPlace(filler, gap));
            }
        }
        timers[--size] = null;
        timer.store = null;
        if (size < timers.length / 4 && timers.length > LEAST_CAPACITY) {
            timers = Arrays.copyOf(timers, timers.length / 2);
        }
    }

    @Override
    public boolean seemsEmpty() {
        return sizeOpaque() == 0;
    }

    void copyTo(List<Timer<?>> target) {
        for (int index = size - 1; index >= 0; index--) {
            target.add(get(index));
        }
    }

    private Timer<?> get(int index) {
        return Objects.requireNonNull(timers[index]);
    }

    private void put(int index, Timer<?> timer) {
        timers[index] = timer;
        timer.index = index;
    }

    private int highestPlace(Timer<?> timer, int from) {
        int place = from;
        while (place > 0 && precedes(timer, get(parentOf(place)))) {
            place = parentOf(place);
        }
        return place;
    }

    private int lowestPlace(Timer<?> timer, int from, int end) {
        int place = from;
        while (place < end / 2) {
            int child = 2 * place + 1;
            if (child + 1 < end && precedes(get(child + 1), get(child))) {
                child++;
            }
            if (!precedes(get(child), timer)) {
                break;
            }
            place = child;
        }
        return place;
    }

    /** Puts the timer at {@code target}, and moves each on the way there from the gap down one level. */
    private void rise(Timer<?> timer, int gap, int target) {
        for (int place = gap; place > target; place = parentOf(place)) {
            put(place, get(parentOf(place)));
        }
        put(target, timer);
    }

    /** Puts the timer at {@code target}, and moves each on the way there from the gap up one level. */
    private void sink(Timer<?> timer, int gap, int target) {
        Timer<?> carried = timer;
        for (int place = target; place > gap; place = parentOf(place)) {
            Timer<?> displaced = get(place);
            put(place, carried);
            carried = displaced;
        }
        put(gap, carried);
    }

    private boolean precedes(Timer<?> one, Timer<?> other) {
        if (!decorated) {
            return one.isDueBefore(other);
        }
        int order = one.entry().compareTo(other.entry());
        return order < 0 || (order == 0 && one.wasSubmittedBefore(other));
    }

    private static int parentOf(int place) {
        return (place - 1) >>> 1;
    }
}
