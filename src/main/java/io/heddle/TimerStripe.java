package io.heddle;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The far timers of some of the threads, in buckets whose width is about an eighth of the delay. So a timer that is
 * cancelled in the first three quarters or so of its life never meets the heap or its lock.
 *
 * <p>The monitor guards the buckets. The two bounds change only under the {@link Timetable}'s lock as well, and may be
 * read under either. Order depends on the bounds alone: a timer in the wrong bucket would only reach the heap early.
 */
final class TimerStripe {
    /** Timers go to a bucket from a delay of 2 to this power, or about 17 ms. */
    private static final int LEAST_MAGNITUDE = 24;

    private static final int WIDTH_SHIFT = 3;

    /** Delays of one magnitude end within this many widths from now, so their buckets can take turns in a ring. */
    private static final int RING = 2 << WIDTH_SHIFT;

    @GuardedBy("this")
    private final @Nullable TimerBucket[] buckets = new TimerBucket[(Long.SIZE - 1 - LEAST_MAGNITUDE) * RING];

    /** No timer here is due before this. */
    private long earliest = Timeline.NEVER;

    /** No bucket here has to start moving before this. Never after {@code earliest}. */
    private long moveTime = Timeline.NEVER;

    static boolean isFar(long delayNanos) {
        return delayNanos >= 1L << LEAST_MAGNITUDE;
    }

    long earliest() {
        return earliest;
    }

    long moveTime() {
        return moveTime;
    }

    /** Adds the timer if the bounds already allow for it. This is the one way in without the timetable's lock. */
    synchronized boolean addWithinBounds(Timer<?> timer, long delayNanos) {
        TimerBucket bucket = bucketFor(timer, delayNanos);
        long bucketEarliest = Math.min(bucket.earliest(), timer.deadline());
        if (bucketEarliest < earliest || TimerBucket.moveTime(bucketEarliest, bucket.size() + 1) < moveTime) {
            return false;
        }
        bucket.add(timer);
        return true;
    }

    synchronized void add(Timer<?> timer, long delayNanos) {
        TimerBucket bucket = bucketFor(timer, delayNanos);
        bucket.add(timer);
        allowFor(bucket);
    }

    @GuardedBy("this")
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

    /** Moves up to {@code limit} timers from the bucket with the least key, unless that is after {@code time}. */
    synchronized void moveBatch(TimerHeap heap, int limit, ToLongFunction<TimerBucket> key, long time) {
        TimerBucket chosen = null;
        for (TimerBucket bucket : buckets) {
            if (bucket != null && (chosen == null || key.applyAsLong(bucket) < key.applyAsLong(chosen))) {
                chosen = bucket;
            }
        }
        if (chosen != null && key.applyAsLong(chosen) <= time) {
            chosen.moveTo(heap, limit);
        }
        tightenBounds();
    }

    @GuardedBy("this")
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

    synchronized long size() {
        long size = 0;
        for (TimerBucket bucket : buckets) {
            size += bucket == null ? 0 : bucket.size();
        }
        return size;
    }

    synchronized void copyTo(List<Timer<?>> target) {
        for (TimerBucket bucket : buckets) {
            if (bucket != null) {
                bucket.copyTo(target);
            }
        }
    }
}
