package io.heddle;

import org.jspecify.annotations.Nullable;

/** A place where timers wait. Each timer knows its store, and its index if that is an array. */
sealed interface TimerStore permits TimerHeap, TimerChunk, DecoratedTimers, SpilledTimers {
    /** Takes out a timer that is in this store. It succeeds even if the heap is full. The caller holds the lock. */
    void remove(Timer<?> timer);

    /** Needs no lock. The thread that removed the last timer sees that it did, unless another has been added since. */
    boolean seemsEmpty();

    /** Returns the lock that guards this store, or null if the {@link Timetable}'s does. */
    default @Nullable BriefLock stripeLock() {
        return null;
    }
}
