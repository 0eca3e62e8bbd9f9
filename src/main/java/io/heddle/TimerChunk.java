package io.heddle;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A few of a {@link TimerBucket}'s timers. Slots are filled in order and once; removal leaves a hole. */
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

    void forEach(Consumer<Timer<?>> action) {
        for (Timer<?> timer : slots) {
            if (timer != null) {
                action.accept(timer);
            }
        }
    }

    int size() {
        return size;
    }
}
