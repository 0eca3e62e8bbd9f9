package io.heddle;

/** An array in which timers wait. Each timer knows its store and its index, so removal needs no search. */
sealed interface TimerStore permits TimerHeap, TimerChunk {
    /** Takes out a timer that is in this store. The caller holds the store's lock. */
    void remove(Timer<?> timer);

    /** Needs no lock. The thread that removed the last timer sees that it did, unless another has been added since. */
    boolean seemsEmpty();
}
