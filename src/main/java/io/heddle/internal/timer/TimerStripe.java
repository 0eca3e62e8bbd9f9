package io.heddle.internal.timer;

import io.heddle.internal.sync.BriefLock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The far timers of the threads that share this stripe, in buckets that each span about an eighth of their delay. So a
 * timer that is cancelled within about three quarters of its delay never touches the heap or the main lock.
 *
 * <p>The stripe's lock guards the buckets. The two bounds, {@code earliest} and {@code moveTime}, change only under
 * both that lock and the main lock of {@link PendingTimers}, so either is enough to read them. The firing order depends
 * only on the bounds: a timer in the wrong bucket would merely reach the heap early.
 */
final class TimerStripe {
    /** Timers go to a bucket from a delay of 2 to this power, or about 17 ms. */
    static final int LEAST_MAGNITUDE = 24;

    /** Few enough that moving them holds the locks for some tens of microseconds. */
    private static final int BATCH_CHUNKS = 4;

    static final int BATCH_TIMERS = BATCH_CHUNKS * TimerBucket.Chunk.LENGTH;

    private static final int WIDTH_SHIFT = 3;

    /**
     * Delays with the same highest bit all end within this many bucket widths from now, so their buckets are reused in
     * a ring.
     */
    private static final int RING = 2 << WIDTH_SHIFT;

    private static final int SPLIT_SHIFT = 7;

    /** The parts of four buckets fit, since one may start to move before the one before it has ended. */
    private static final int SPLIT_RING = 4 << SPLIT_SHIFT;

    private final BriefLock lock = new BriefLock();

    private final @Nullable TimerBucket[] buckets = new TimerBucket[(Long.SIZE - 1 - LEAST_MAGNITUDE) * RING];

    /** No timer here is due before this. */
    private long earliest = SchedulerClock.NEVER;

    /** No bucket here has to start moving before this. Never after {@code earliest}. */
    private long moveTime = SchedulerClock.NEVER;

    private final StripeSize size = new StripeSize();
    private long lastSequence;

    /** The base-2 logarithm of every bucket's width in a stripe that {@link #splits} others' buckets, or else 0. */
    private final int fixedWidthShift;

    TimerStripe() {
        this(0);
    }

    private TimerStripe(int fixedWidthShift) {
        this.fixedWidthShift = fixedWidthShift;
    }

    /** Returns a stripe to which no thread adds. It splits large buckets of one width, so that only a narrow part at a time is in the heap. */
    static TimerStripe toSplit(TimerBucket bucket) {
        return new TimerStripe(bucket.widthShift - SPLIT_SHIFT);
    }

    boolean splits(TimerBucket bucket) {
        return fixedWidthShift == bucket.widthShift - SPLIT_SHIFT;
    }

    boolean isForThreads() {
        return fixedWidthShift == 0;
    }

    long earliest() {
        return earliest;
    }

    long moveTime() {
        return moveTime;
    }

    /** Adds the timer unless that would lower a bound. This is the only way to add one without the main lock. */
    boolean addWithinBounds(ScheduledTask<?> timer, long delayNanos) {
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

    void add(ScheduledTask<?> timer, long delayNanos) {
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

    private TimerBucket bucketFor(ScheduledTask<?> timer, long delayNanos) {
        int magnitude = Long.SIZE - 1 - Long.numberOfLeadingZeros(delayNanos);
        int turn = (int) (timer.deadline() >>> (magnitude - WIDTH_SHIFT)) & (RING - 1);
        return bucketAt((magnitude - LEAST_MAGNITUDE) * RING + turn, magnitude - WIDTH_SHIFT);
    }

    private TimerBucket bucketAt(int slot, int widthShift) {
        TimerBucket bucket = buckets[slot];
        if (bucket == null) {
            bucket = new TimerBucket(lock, size, widthShift);
            buckets[slot] = bucket;
        }
        return bucket;
    }

    /** Returns the bucket that is due first, or with {@code ahead} must move first, unless that is after {@code time}. */
    @Nullable
    TimerBucket nextToMove(boolean ahead, long time) {
        lock.lock();
        try {
            TimerBucket chosen = null;
            for (TimerBucket bucket : buckets) {
                if (bucket != null && (chosen == null || key(bucket, ahead) < key(chosen, ahead))) {
                    chosen = bucket;
                }
            }
            if (chosen == null || key(chosen, ahead) > time) {
                tightenBounds();
                return null;
            }
            return chosen;
        } finally {
            lock.unlock();
        }
    }

    /** Moves a batch from one of this stripe's buckets to the stripe that splits it, or else to the heap. */
    void moveBatch(TimerBucket bucket, @Nullable TimerStripe splitter, TimerHeap heap) {
        lock.lock();
        try {
            if (splitter == null) {
                bucket.moveTo(heap, BATCH_CHUNKS);
            } else {
                splitter.takeBatchFrom(bucket);
            }
            tightenBounds();
        } finally {
            lock.unlock();
        }
    }

    /** Only the holder of the main lock has two stripes' locks, so their order does not matter. */
    private void takeBatchFrom(TimerBucket source) {
        lock.lock();
        try {
            for (int moved = 0; moved < BATCH_TIMERS; moved++) {
                ScheduledTask<?> timer = source.newestTimer();
                if (timer == null) {
                    return;
                }
                TimerBucket part =
                        bucketAt((int) (timer.deadline() >>> fixedWidthShift) & (SPLIT_RING - 1), fixedWidthShift);
                part.add(timer);
                source.forgetNewestTimer();
                allowFor(part);
            }
        } finally {
            lock.unlock();
        }
    }

    private static long key(TimerBucket bucket, boolean ahead) {
        return ahead ? bucket.moveTime() : bucket.earliest();
    }

    /** Returns the first timer of the buckets that may have one due by {@code time}. */
    @Nullable
    ScheduledTask<?> search(long time) {
        lock.lock();
        try {
            ScheduledTask<?> first = null;
            for (TimerBucket bucket : buckets) {
                if (bucket != null && bucket.earliest() <= time) {
                    first = ScheduledTask.earlier(first, bucket.search());
                }
            }
            tightenBounds();
            return first;
        } finally {
            lock.unlock();
        }
    }

    private void tightenBounds() {
        earliest = SchedulerClock.NEVER;
        moveTime = SchedulerClock.NEVER;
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

    long size() {
        return size.get();
    }

    boolean isEmpty() {
        lock.lock();
        try {
            return size() == 0;
        } finally {
            lock.unlock();
        }
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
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
