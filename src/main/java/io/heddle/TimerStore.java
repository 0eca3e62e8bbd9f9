package io.heddle;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An array of timers, each of which knows its index, so that removal needs no search. It grows and shrinks with its
 * contents. Each kind of store says which lock guards it.
 */
abstract class TimerStore {
    private static final int LEAST_CAPACITY = 8;

    private @Nullable Timer<?>[] timers = new Timer<?>[LEAST_CAPACITY];
    private int size;

    final int size() {
        return size;
    }

    final Timer<?> get(int index) {
        return Objects.requireNonNull(timers[index]);
    }

    final void put(int index, Timer<?> timer) {
        timers[index] = timer;
        timer.index = index;
    }

    final void append(Timer<?> timer) {
        if (size == timers.length) {
            timers = Arrays.copyOf(timers, size + size / 2);
        }
        put(size++, timer);
        timer.store = this;
    }

    /** Shortens the array by one. It leaves the timer's store as it is, since the timer may only be moving. */
    final void dropLast() {
        timers[--size] = null;
        if (size < timers.length / 4 && timers.length > 2 * LEAST_CAPACITY) {
            timers = Arrays.copyOf(timers, timers.length / 2);
        }
    }

    final void copyTo(List<Timer<?>> target) {
        for (int index = size - 1; index >= 0; index--) {
            target.add(get(index));
        }
    }

    /** Takes out a timer that is in this store. */
    abstract void remove(Timer<?> timer);
}
