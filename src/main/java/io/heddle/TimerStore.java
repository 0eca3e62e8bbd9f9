package io.heddle;

/** An array in which timers wait. Each timer knows its store and its index, so removal needs no search. */
sealed interface TimerStore permits TimerHeap, TimerChunk {
    /** Takes out a timer that is in this store, and tells whether it was the last of its heap or stripe. */
    boolean remove(Timer<?> timer);
}
