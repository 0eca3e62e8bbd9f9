package io.heddle;

import org.jspecify.annotations.Nullable;

/** A few of a {@link TimerBucket}'s timers. Slots are filled in order; removal leaves a hole. */
final class TimerChunk implements TimerStore {
    static final int LENGTH = 64;

    final TimerBucket bucket;

    @Nullable
    TimerChunk older;

    @Nullable
    TimerChunk newer;

    private final @Nullable Timer<?>[] slots = new Timer<?>[LENGTH];
    private int used;
    private int size;

    TimerChunk(TimerBucket bucket) {
        this.bucket = bucket;
    }

    boolean isUsedUp() {
        return used == LENGTH;
    }

    void add(Timer<?> timer) {
        timer.index = used;
        slots[used++] = timer;
        size++;
        timer.store = this;
    }

    @Override
    public void remove(Timer<?> timer) {
        slots[timer.index] = null;
        size--;
        timer.store = null;
        bucket.removedFrom(this);
    }

    /** Speaks for the whole stripe. */
    @Override
    public boolean seemsEmpty() {
        return bucket.stripe.size() == 0;
    }

    @Override
    public BriefLock stripeLock() {
        return bucket.stripe.lock;
    }

    /** Returns null for a hole. */
    @Nullable
    Timer<?> get(int index) {
        return slots[index];
    }

    /** Moves as many timers as fit into the other chunk, and closes the holes among the rest. */
    void pourInto(TimerChunk other) {
        int end = used;
        used = 0;
        size = 0;
        for (int index = 0; index < end; index++) {
            Timer<?> timer = slots[index];
            if (timer != null) {
                slots[index] = null;
                (other.isUsedUp() ? this : other).add(timer);
            }
        }
    }

    int size() {
        return size;
    }
}
