package io.heddle;

/**
 * Timers with similar deadlines, in no order, so that adding and removing take constant time. The monitor of its
 * {@link TimerStripe} guards it.
 */
final class TimerBucket extends TimerStore {
    /** A bucket smaller than this moves to the heap too quickly to make a timer late. */
    private static final int LEAST_SIZE_WITH_LEAD = 64;

    /** Several times what one move takes, since other stripes have buckets for the same time. */
    private static final long LEAD_NANOS_PER_TIMER = 2_000;

    final TimerStripe stripe;

    /** No timer here is due before this. Removal leaves it as it is. */
    private long earliest;

    TimerBucket(TimerStripe stripe) {
        this.stripe = stripe;
    }

    /** Returns when so many timers must start moving to the heap, to be there by the earliest deadline. */
    static long moveTime(long earliest, int size) {
        return size < LEAST_SIZE_WITH_LEAD ? earliest : earliest - Integer.highestOneBit(size) * LEAD_NANOS_PER_TIMER;
    }

    long moveTime() {
        return moveTime(earliest(), size());
    }

    long earliest() {
        return size() == 0 ? Timeline.NEVER : earliest;
    }

    void add(Timer<?> timer) {
        earliest = Math.min(earliest(), timer.deadline());
        append(timer);
    }

    @Override
    void remove(Timer<?> timer) {
        put(timer.index, get(size() - 1));
        dropLast();
        timer.store = null;
    }

    /** Moves up to {@code limit} timers. Each is in one store or the other throughout. */
    void moveTo(TimerHeap heap, int limit) {
        for (int moved = 0; moved < limit && size() > 0; moved++) {
            heap.add(get(size() - 1));
            dropLast();
        }
    }
}
