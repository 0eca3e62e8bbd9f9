package io.heddle.internal.timer;

import io.heddle.internal.sync.BriefLock;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Timers with similar deadlines, in no order, so that adding and removing take constant time. The lock of its
 * {@link TimerStripe} guards it.
 *
 * <p>The timers are in a list of small arrays, or chunks. That is cheaper for the garbage collector than one large
 * array or a linked list of timers: a new timer is stored into a young object, and survivors can be copied in parallel.
 * Removals leave holes, which waste memory. Once more than half of the slots are holes, each removal merges its chunk
 * into the newest one, which allocates nothing.
 */
final class TimerBucket {
    /** A smaller bucket moves to the heap so quickly that it need not start before its first deadline. */
    private static final int LEAST_SIZE_WITH_LEAD = 64;

    /**
     * The head start for each timer. It is several times the cost of moving one, since other stripes must move theirs
     * too.
     */
    private static final long LEAD_NANOS_PER_TIMER = 2_000;

    /** The timers of a larger bucket would make the heap deep, and each step in it a cache miss. */
    static final int LEAST_SIZE_TO_SPLIT = 4_096;

    /** The base-2 logarithm of the time that it spans. */
    final int widthShift;

    private final BriefLock stripeLock;
    private final StripeSize stripeSize;

    /** No timer here is due before this. Removal leaves it as it is. */
    private long earliest;

    private @Nullable Chunk newest;
    private int chunks;
    private int size;

    /** Plain, and read without the lock, where it pairs with nothing: it only decides the way to the heap. */
    private boolean hasBeenLarge;

    TimerBucket(BriefLock stripeLock, StripeSize stripeSize, int widthShift) {
        this.widthShift = widthShift;
        this.stripeLock = stripeLock;
        this.stripeSize = stripeSize;
    }

    /** Returns when a bucket of this size must start moving to the heap, to finish by its earliest deadline. */
    static long moveTime(long earliest, int size) {
        return size < LEAST_SIZE_WITH_LEAD ? earliest : earliest - Integer.highestOneBit(size) * LEAD_NANOS_PER_TIMER;
    }

    long moveTime() {
        return moveTime(earliest(), size);
    }

    long earliest() {
        return size == 0 ? SchedulerClock.NEVER : earliest;
    }

    int size() {
        return size;
    }

    void add(ScheduledTask<?> timer) {
        Chunk chunk = newest;
        if (chunk == null || chunk.isUsedUp()) {
            chunk = new Chunk(this);
            link(chunk);
        }
        chunk.add(timer);
        earliest = Math.min(earliest(), timer.deadline());
        resize(1);
        hasBeenLarge |= size >= LEAST_SIZE_TO_SPLIT;
    }

    boolean hasBeenLarge() {
        return hasBeenLarge;
    }

    /** Returns some timer, or null if there is none. */
    @Nullable
    ScheduledTask<?> newestTimer() {
        while (newest != null && newest.size() == 0) {
            unlink(newest);
        }
        return newest == null ? null : newest.last();
    }

    /** Call this when the timer that {@link #newestTimer} returned has been added to another store. */
    void forgetNewestTimer() {
        Objects.requireNonNull(newest).forgetLast();
        resize(-1);
    }

    private void link(Chunk chunk) {
        chunk.older = newest;
        if (newest != null) {
            newest.newer = chunk;
        }
        newest = chunk;
        chunks++;
    }

    /** Accounts for a timer that has left a chunk. */
    void removedFrom(Chunk chunk) {
        resize(-1);
        if (chunk.size() == 0 && chunk.isUsedUp()) {
            unlink(chunk);
        } else if (newest != null && chunk != newest && (chunks - 2L) * Chunk.LENGTH > 2L * size) {
            chunk.pourInto(newest);
            unlink(chunk);
            if (chunk.size() > 0) {
                link(chunk);
            }
        }
    }

    private void unlink(Chunk chunk) {
        Chunk older = chunk.older;
        Chunk newer = chunk.newer;
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
        // A dead chunk in the old generation would keep its neighbours alive.
        chunk.older = null;
        chunk.newer = null;
        chunks--;
    }

    /** Moves the timers of a few chunks. Each timer is in one store or the other throughout. */
    void moveTo(TimerHeap heap, int chunkLimit) {
        for (int moved = 0; moved < chunkLimit && newest != null; moved++) {
            Chunk chunk = newest;
            heap.makeRoomFor(chunk.size());
            for (int index = 0; index < Chunk.LENGTH; index++) {
                ScheduledTask<?> timer = chunk.get(index);
                if (timer != null) {
                    heap.add(timer);
                }
            }
            resize(-chunk.size());
            unlink(chunk);
        }
    }

    private void resize(int change) {
        size += change;
        stripeSize.add(change);
    }

    /** Looks at every timer to find the first, and makes the bound exact. */
    @Nullable
    ScheduledTask<?> search() {
        ScheduledTask<?> first = null;
        for (Chunk chunk = newest; chunk != null; chunk = chunk.older) {
            for (int index = 0; index < Chunk.LENGTH; index++) {
                first = ScheduledTask.earlier(first, chunk.get(index));
            }
        }
        if (first != null) {
            earliest = first.deadline();
        }
        return first;
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
        for (Chunk chunk = newest; chunk != null; chunk = chunk.older) {
            for (int index = 0; index < Chunk.LENGTH; index++) {
                ScheduledTask<?> timer = chunk.get(index);
                if (timer != null) {
                    target.add(timer);
                }
            }
        }
    }

    /** A few of a bucket's timers. Slots are filled in order; removal leaves a hole. */
    static final class Chunk implements ScheduledTask.Store {
        static final int LENGTH = 64;

        final TimerBucket bucket;

        @Nullable
        Chunk older;

        @Nullable
        Chunk newer;

        private final @Nullable ScheduledTask<?>[] slots = new ScheduledTask<?>[LENGTH];
        private int used;
        private int size;

        Chunk(TimerBucket bucket) {
            this.bucket = bucket;
        }

        boolean isUsedUp() {
            return used == LENGTH;
        }

        void add(ScheduledTask<?> timer) {
            timer.index = used;
            slots[used++] = timer;
            size++;
            timer.store = this;
        }

        @Override
        public boolean remove(ScheduledTask<?> timer) {
            slots[timer.index] = null;
            size--;
            timer.store = null;
            bucket.removedFrom(this);
            return true;
        }

        /** Tells whether the whole stripe is empty, and not just this chunk. */
        @Override
        public boolean seemsEmpty() {
            return bucket.stripeSize.get() == 0;
        }

        @Override
        public BriefLock stripeLock() {
            return bucket.stripeLock;
        }

        /** Returns null for a hole. */
        @Nullable
        ScheduledTask<?> get(int index) {
            return slots[index];
        }

        /** The chunk must not be empty. */
        @Nullable
        ScheduledTask<?> last() {
            while (slots[used - 1] == null) {
                used--;
            }
            return slots[used - 1];
        }

        void forgetLast() {
            slots[--used] = null;
            size--;
        }

        /** Moves as many timers as fit into the other chunk, and closes the holes among the rest. */
        void pourInto(Chunk other) {
            int end = used;
            used = 0;
            size = 0;
            for (int index = 0; index < end; index++) {
                ScheduledTask<?> timer = slots[index];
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
}
