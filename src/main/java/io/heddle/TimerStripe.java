package io.heddle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The far timers of some of the threads, in buckets whose width is about an eighth of the delay. So a timer that is
 * cancelled in the first three quarters or so of its life never meets the heap or its lock.
 *
 * <p>The lock guards the buckets. The two bounds change only under the {@link Timetable}'s lock as well, and may be
 * read under either. Order depends on the bounds alone: a timer in the wrong bucket would only reach the heap early.
 */
final class TimerStripe {
    /** Timers go to a bucket from a delay of 2 to this power, or about 17 ms. */
    static final int LEAST_MAGNITUDE = 24;

    /** Few enough that moving them holds the locks for some tens of microseconds. */
    private static final int BATCH_CHUNKS = 4;

    static final int BATCH_TIMERS = BATCH_CHUNKS * TimerChunk.LENGTH;

    private static final int WIDTH_SHIFT = 3;

    /** Delays of one magnitude end within this many widths from now, so their buckets can take turns in a ring. */
    private static final int RING = 2 << WIDTH_SHIFT;

    final BriefLock lock = new BriefLock();

    private final @Nullable TimerBucket[] buckets = new TimerBucket[(Long.SIZE - 1 - LEAST_MAGNITUDE) * RING];

    /** No timer here is due before this. */
    private long earliest = Timeline.NEVER;

    /** No bucket here has to start moving before this. Never after {@code earliest}. */
    private long moveTime = Timeline.NEVER;

    private final PaddedLong size = new PaddedLong();
    private long lastSequence;

    TimerStripe() {
        // The first access to the size allocates, which must not happen halfway through adding a timer.
        resize(0);
    }

    long earliest() {
        return earliest;
    }

    long moveTime() {
        return moveTime;
    }

    /** Adds the timer if the bounds already allow for it. This is the one way in without the timetable's lock. */
    boolean addWithinBounds(Timer<?> timer, long delayNanos) {
        lock.lock();
        try {
            TimerBucket bucket = bucketFor(timer, delayNanos);
            long bucketEarliest = Math.min(bucket.earliest(), timer.deadline());
            if (bucketEarliest < earliest || TimerBucket.moveTime(bucketEarliest, bucket.size() + 1) < moveTime) {
                return false;
            }
            lastSequence = timer.follow(lastSequence);
            bucket.add(timer);
            return true;
        } finally {
            lock.unlock();
        }
    }

    void add(Timer<?> timer, long delayNanos) {
        lock.lock();
        try {
            TimerBucket bucket = bucketFor(timer, delayNanos);
            lastSequence = timer.follow(lastSequence);
            bucket.add(timer);
            allowFor(bucket);
        } finally {
            lock.unlock();
        }
    }

    private TimerBucket bucketFor(Timer<?> timer, long delayNanos) {
        int magnitude = Long.SIZE - 1 - Long.numberOfLeadingZeros(delayNanos);
        int turn = (int) (timer.deadline() >>> (magnitude - WIDTH_SHIFT)) & (RING - 1);
        int slot = (magnitude - LEAST_MAGNITUDE) * RING + turn;
        TimerBucket bucket = buckets[slot];
        if (bucket == null) {
            bucket = new TimerBucket(this);
            buckets[slot] = bucket;
        }
        return bucket;
    }

    /** Moves a batch from the bucket with the least key, unless that is after {@code time}. */
    void moveBatch(TimerHeap heap, boolean ahead, long time) {
        lock.lock();
        try {
            TimerBucket chosen = null;
            for (TimerBucket bucket : buckets) {
                if (bucket != null && (chosen == null || key(bucket, ahead) < key(chosen, ahead))) {
                    chosen = bucket;
                }
            }
            if (chosen != null && key(chosen, ahead) <= time) {
                chosen.moveTo(heap, BATCH_CHUNKS);
            }
            tightenBounds();
        } finally {
            lock.unlock();
        }
    }

    private static long key(TimerBucket bucket, boolean ahead) {
        return ahead ? bucket.moveTime() : bucket.earliest();
    }

    /** Returns the first timer of the buckets that may have one due by {@code time}. */
    @Nullable
    Timer<?> search(long time) {
        lock.lock();
        try {
            Timer<?> first = null;
            for (TimerBucket bucket : buckets) {
                if (bucket != null && bucket.earliest() <= time) {
                    first = Timer.earlier(first, bucket.search());
                }
            }
            tightenBounds();
            return first;
        } finally {
            lock.unlock();
        }
    }

    private void tightenBounds() {
        earliest = Timeline.NEVER;
        moveTime = Timeline.NEVER;
        for (int slot = 0; slot < buckets.length; slot++) {
            TimerBucket bucket = buckets[slot];
            if (bucket != null && bucket.size() > 0) {
                allowFor(bucket);
            } else if (bucket != null) {
                buckets[slot] = null;
            }
        }
    }

    private void allowFor(TimerBucket bucket) {
        earliest = Math.min(earliest, bucket.earliest());
        moveTime = Math.min(moveTime, bucket.moveTime());
    }

    /** Exact under the lock. Without it, a recent value. */
    long size() {
        // Opaque, and pairs with nothing: a reader that needs more takes the lock.
        return size.getOpaque();
    }

    void resize(int change) {
        size.setOpaque(size.getOpaque() + change);
    }

    boolean isEmpty() {
        lock.lock();
        try {
            return size() == 0;
        } finally {
            lock.unlock();
        }
    }

    void copyTo(List<? super Timer<?>> target) {
        lock.lock();
        try {
            for (TimerBucket bucket : buckets) {
                if (bucket != null) {
                    bucket.copyTo(target);
                }
            }
        } finally {
            lock.unlock();
        }
    }
}
